"""lifecomb run"""

import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from lifecomb.cli import options, output
from lifecomb.core import Pattern, Universe
from lifecomb.engine import ENGINES
from lifecomb.errors import LimitExceeded
from lifecomb.render.scene import Scene
from lifecomb.render.text import as_text

EXAMPLES = (
    "Examples:\n\nlifecomb run acorn -g 5206\n\nlifecomb run gun.rle -g 1e6 -o later.mc --json\n\n"
    "lifecomb run glider --rule HexLife --watch"
)

_WATCHING = "Watching"


def command(
    source: options.Source,
    generations: Annotated[
        str | None,
        typer.Option("--generations", "-g", metavar="N", help="How far to run: 1000, 1e6 or 2^20. Without it, 0."),
    ] = None,
    rule: options.RuleOption = None,
    file: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Save the result: .rle, .cells, .lif, .mc, .csv, or - to print it.",
        ),
    ] = None,
    file_format: options.FormatOption = None,
    as_json: options.JsonOption = False,
    engine: Annotated[str, typer.Option(metavar="NAME", help=f"One of {', '.join(ENGINES)}.")] = "auto",
    threads: Annotated[int, typer.Option(metavar="N", min=1, help="Threads for a big bounded board.")] = 1,
    watch: Annotated[
        bool,
        typer.Option("--watch", help="Animate in the terminal, until -g or Ctrl-C.", rich_help_panel=_WATCHING),
    ] = False,
    fps: Annotated[float, typer.Option(metavar="N", min=0.01, help="Frames a second.", rich_help_panel=_WATCHING)] = 15,
    step: Annotated[int, typer.Option(metavar="N", min=1, help="Generations a frame.", rich_help_panel=_WATCHING)] = 1,
    seconds: options.Seconds = None,
    memory: options.Memory = options.DEFAULT_MEMORY,
    max_cells: options.MaxCells = options.DEFAULT_CELLS,
) -> None:
    """Run a pattern for some generations, and tell what it has become."""
    count = None if generations is None else options.count_of(generations)
    chosen = file and options.output_format(file, file_format, as_json=as_json)
    limits = options.limits_of(seconds, memory, max_cells)
    universe = Universe(options.load(source, rule, limits), engine, threads, limits=limits)
    try:
        if watch:
            from lifecomb.cli.watch import animate

            animate(universe, count, step, fps, limits)
        else:
            with output.progress_bar("Running") as progress:
                universe.advance(count or 0, progress=progress)
    except LimitExceeded as error:
        raise LimitExceeded(f"{error}, at generation {universe.generation}") from None

    result = universe.snapshot()
    if file and chosen:
        options.save(result, file, chosen, limits)
    if as_json:
        output.print_json(result, file)
    elif str(file) != "-":
        _print_picture(result)
        output.print_summary(result)


def _print_picture(pattern: Pattern) -> None:
    """Only for a person, and only if every cell can be seen."""
    columns, lines = shutil.get_terminal_size()
    if sys.stdout.isatty() and pattern.bounds and pattern.bounds.height < lines:
        scene = Scene.around([pattern._cells], pattern.rule.grid)
        if 2 * scene.width <= columns and scene.height <= lines:
            print(as_text(scene, pattern._cells, columns, 2 * lines))
