"""lifecomb convert"""

from pathlib import Path
from typing import Annotated

import typer

from lifecomb.cli import options, output

EXAMPLES = "Examples:\n\nlifecomb convert gun.cells gun.rle\n\nlifecomb convert xq4_153 - --format cells"


def command(
    source: options.Source,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="Ends in .rle, .cells, .lif, .mc or .csv, and perhaps .gz. - prints RLE.",
            show_default=False,
        ),
    ],
    rule: options.RuleOption = None,
    file_format: options.FormatOption = None,
    as_json: options.JsonOption = False,
    seconds: options.Seconds = None,
    memory: options.Memory = options.DEFAULT_MEMORY,
    max_cells: options.MaxCells = options.DEFAULT_CELLS,
) -> None:
    """Save a pattern in another format."""
    chosen = options.output_format(file, file_format, as_json=as_json)
    limits = options.limits_of(seconds, memory, max_cells)
    pattern = options.load(source, rule, limits)
    options.save(pattern, file, chosen, limits)
    if as_json:
        output.print_json(pattern, file)
