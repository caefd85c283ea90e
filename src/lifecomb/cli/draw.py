"""lifecomb draw"""

from pathlib import Path
from typing import Annotated

import typer

from lifecomb.cli import options, output
from lifecomb.render.drawing import draw, kind_for

EXAMPLES = "Examples:\n\nlifecomb draw pulsar pulsar.svg\n\nlifecomb draw glider hex.gif --rule HexLife -g 32"


def command(
    source: options.Source,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Ends in .png, .svg or .gif.", show_default=False)],
    generations: Annotated[
        str | None,
        typer.Option(
            "--generations",
            "-g",
            metavar="N",
            help="How far to run before a picture (0), or during an animation (40).",
        ),
    ] = None,
    rule: options.RuleOption = None,
    cell_size: Annotated[
        float | None, typer.Option(metavar="PIXELS", help="Without it, the picture is scaled to fit.")
    ] = None,
    step: Annotated[int, typer.Option(metavar="N", min=1, help="Generations a frame.")] = 1,
    fps: Annotated[float, typer.Option(metavar="N", help="Frames a second.")] = 10,
    as_json: options.JsonOption = False,
    seconds: options.Seconds = None,
    memory: options.Memory = options.DEFAULT_MEMORY,
    max_cells: options.MaxCells = options.DEFAULT_CELLS,
) -> None:
    """Draw a pattern as PNG or SVG, or animate it as GIF."""
    count = None if generations is None else options.count_of(generations)
    is_animation = kind_for(file) == ".gif"
    options.check_folder(file)
    limits = options.limits_of(seconds, memory, max_cells)
    pattern = options.load(source, rule, limits)
    with output.progress_bar("Drawing") as progress:
        if not is_animation:
            pattern, count = pattern.after(count or 0, limits=limits, progress=progress), 0
        draw(pattern, file, count, step=step, cell_size=cell_size, fps=fps, limits=limits, progress=progress)
    if as_json:
        output.print_json(pattern, file)
