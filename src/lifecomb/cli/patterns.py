"""lifecomb patterns"""

import json
from typing import Annotated

import typer

from lifecomb import library
from lifecomb.cli import options
from lifecomb.rules.names import name_for, name_key

EXAMPLES = "Examples:\n\nlifecomb patterns pentomino\n\nlifecomb patterns hexlife"


def command(
    search: Annotated[
        str, typer.Argument(metavar="[WORD]", help="Part of a name or a rule's name.", show_default=False)
    ] = "",
    as_json: options.JsonOption = False,
) -> None:
    """List the patterns that can be loaded by name."""
    rows = [
        {"name": entry.name, "rule": rule, "discoverer": entry.discoverer, "year": entry.year}
        for entry in library.entries()
        for rule in [name_for(entry.rule.notation) or str(entry.rule)]
        if any(name_key(search) in name_key(name) for name in (*entry.names, rule))
    ]
    if as_json:
        print(json.dumps(rows))
        return
    for row in rows:
        print(f"{row['name']:<28}{row['rule']:<10}{row['discoverer'] or ''} {row['year'] or ''}".rstrip())
