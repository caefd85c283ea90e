"""The `lifecomb` command. Each subcommand has a file, and imports what is heavy only when it runs."""

import os
import sys
from typing import Annotated

import typer

import lifecomb
from lifecomb.cli import convert, draw, patterns, run, serve
from lifecomb.cli.output import say
from lifecomb.errors import LifeError, LimitExceeded
from lifecomb.notices import notices_to

FAILED, BAD_INPUT, LIMIT_REACHED = 1, 2, 3

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit status: 0 done, 1 failed, 2 bad input, 3 a limit was reached.",
)
for module in (run, convert, draw, patterns, serve):
    app.command(module.__name__.rpartition(".")[2], epilog=module.EXAMPLES)(module.command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"lifecomb {lifecomb.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Conway's Game of Life and its relatives, on square and hexagonal grids."""


def main() -> None:
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    try:
        with notices_to(lambda message: say(f"note: {message}")):
            app(prog_name="lifecomb")
    except LifeError as error:
        say(f"error: {error}")
        sys.exit(LIMIT_REACHED if isinstance(error, LimitExceeded) else BAD_INPUT)
    except MemoryError:
        say("error: this computer ran out of memory")
        sys.exit(LIMIT_REACHED)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        say(f"error: {place}{error.strerror or error}")
        sys.exit(FAILED)
