"""Results for standard output, and messages and progress for standard error."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lifecomb.core import Pattern
from lifecomb.limits import Progress
from lifecomb.rules import Rule
from lifecomb.rules.names import name_for

_SECONDS_BEFORE_BAR = 0.5


def say(message: str) -> None:
    print(f"lifecomb: {message}", file=sys.stderr)


def _rule_label(rule: Rule) -> str:
    name = name_for(rule.notation)
    return f"{rule} ({name})" if name else str(rule)


def print_json(pattern: Pattern, file: Path | None = None) -> None:
    facts = {
        "rule": str(pattern.rule),
        "generation": pattern.generation,
        "population": pattern.population,
        "bounds": pattern.bounds,
        "name": pattern.name,
    }
    print(json.dumps(facts | ({"file": str(file)} if file else {})))


def print_summary(pattern: Pattern) -> None:
    box = pattern.bounds
    if pattern.name:
        print("name       ", "".join(filter(str.isprintable, pattern.name)))
    print("rule       ", _rule_label(pattern.rule))
    print("generation ", pattern.generation)
    print("population ", pattern.population)
    print("bounds     ", f"{box.width} x {box.height} at ({box.x}, {box.y})" if box else "none")


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """A bar that appears on a terminal, once the work has turned out to be long."""
    if not sys.stderr.isatty():
        yield None
        return
    started = time.monotonic()
    with ExitStack() as stack:
        bar = None

        def report(done: int, total: int) -> None:
            nonlocal bar
            if bar is None and done < total and time.monotonic() - started > _SECONDS_BEFORE_BAR:
                import rich.console
                import rich.progress

                console = rich.console.Console(stderr=True)
                bar = stack.enter_context(
                    rich.progress.Progress(console=console, transient=True, redirect_stdout=False)
                )
                bar.add_task(label, total=1)
            if bar is not None:
                bar.update(bar.task_ids[0], completed=done / (total or 1))

        yield report
