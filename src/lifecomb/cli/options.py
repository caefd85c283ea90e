"""The arguments that several commands share, and how they are read."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from lifecomb import formats, library
from lifecomb.cli.output import progress_bar
from lifecomb.core import Pattern
from lifecomb.errors import LifeError, ParseError, quoted
from lifecomb.limits import MEGABYTE, Budget, Limits

DEFAULT_MEMORY = (Limits().memory or 0) // MEGABYTE
DEFAULT_CELLS = Limits().cells or 0

_LONGEST_COUNT = 1000
_LIKE_A_PATH = re.compile(r"(?!https?:|x[spq]\d+_)[^\n$!=]*(?:[/\\][^\n$!=]*|\w\.[A-Za-z][a-zA-Z]\w{0,4})")

Source = Annotated[
    str,
    typer.Argument(
        metavar="SOURCE",
        help="A pattern file in any format, - for standard input, a name such as glider, or an apgcode.",
        show_default=False,
    ),
]
RuleOption = Annotated[
    str | None,
    typer.Option(
        "--rule",
        "-r",
        metavar="RULE",
        help="Use this rule in place of the pattern's own: B36/S23, HexLife, Life:T64,64.",
    ),
]
FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="FORMAT",
        help=f"Write this, whatever the extension: {', '.join(formats.FORMATS)}.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Seconds = Annotated[
    float | None,
    typer.Option(metavar="S", help="Give up on a step that takes longer.", rich_help_panel="Limits"),
]
Memory = Annotated[int, typer.Option(metavar="MB", min=1, help="The most memory to use.", rich_help_panel="Limits")]
MaxCells = Annotated[int, typer.Option(metavar="N", min=1, help="The most live cells.", rich_help_panel="Limits")]


def limits_of(seconds: float | None, memory: int, cells: int) -> Limits:
    return Limits(seconds=seconds, memory=memory * MEGABYTE, cells=cells)


def count_of(text: str) -> int:
    """A number of generations, written as 1000, 1,000, 1_000, 1e3, 2.5e6 or 2^10."""
    written = text.strip().lower()
    if re.fullmatch(r"\d{1,3}(?:[, ]\d{3})+|\d+(?:_\d+)*", written, re.ASCII) and len(written) <= _LONGEST_COUNT:
        return int(re.sub(r"\D", "", written))
    if found := re.fullmatch(r"(\d{1,9})(?:\^|\*\*)(\d{1,4})", written, re.ASCII):
        power: int = int(found[1]) ** int(found[2])
        if power < 10**_LONGEST_COUNT:
            return power
    found = re.fullmatch(r"(\d{1,9})(?:\.(\d{1,9}))?e\+?(\d{1,3})", written, re.ASCII)
    if found and (zeros := int(found[3]) - len(found[2] or "")) >= 0:
        return int(found[1] + (found[2] or "") + "0" * zeros)
    raise LifeError(
        f"{quoted(text)} is not a number of generations; write a whole number of up to "
        f"{_LONGEST_COUNT:,} digits, such as 1000, 1e6 or 2^20"
    )


def load(source: str, rule: str | None, limits: Limits) -> Pattern:
    """The pattern that a SOURCE argument stands for."""
    if source == "-":
        return formats.read_stream(sys.stdin.buffer, rule, Budget(limits))
    # Unlike Path, os.path does not raise for a name that is too long, as a pattern's text may be.
    if os.path.exists(source) and not os.path.isdir(source):  # noqa: PTH110, PTH112
        try:
            with progress_bar("Reading") as progress:
                return formats.read(source, rule, limits=limits, progress=progress)
        except ParseError as error:
            raise LifeError(f"{source}: {error}") from None
        except OSError as error:
            raise LifeError(f"{source}: {error.strerror}") from None
    try:
        if not _LIKE_A_PATH.fullmatch(source):
            return library.pattern(source, rule, limits=limits)
    except ParseError as error:
        if "\n" in source or "$" in source:
            raise
        raise LifeError(f"there is no such file, and {error.cause}") from None
    raise LifeError(f"{source} is a folder" if os.path.isdir(source) else f"there is no file {source}")  # noqa: PTH112


def output_format(file: Path, chosen: str | None, *, as_json: bool) -> str:
    """Settled before the work starts, so that a slip in a name wastes none of it."""
    if str(file) != "-":
        check_folder(file)
        return formats.format_for(file, chosen)
    if as_json:
        raise LifeError("the pattern and --json cannot both go to standard output; name a file")
    return formats.format_for(file, chosen or "rle")


def check_folder(file: Path) -> None:
    if not file.parent.is_dir():
        raise LifeError(f"there is no folder {file.parent} to write in")


def save(pattern: Pattern, file: Path, chosen: str, limits: Limits) -> None:
    if str(file) == "-":
        formats.write_stream(pattern, sys.stdout.buffer, chosen, Budget(limits))
        sys.stdout.buffer.flush()
        return
    with progress_bar("Writing") as progress:
        formats.write(pattern, file, chosen, limits=limits, progress=progress)
