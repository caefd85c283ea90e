"""lifecomb patterns"""

import json

import click

from lifecomb import library
from lifecomb.cli import options
from lifecomb.rules.names import name_for, name_key


@click.command(epilog=options.epilog("patterns pentomino", "patterns hexlife"))
@click.argument("word", default="")
@options.as_json
def command(word: str, as_json: bool) -> None:
    """List the patterns that can be loaded by name.

    With WORD, only those that have it in their name or their rule's.
    """
    rows = [
        {"name": entry.name, "rule": rule, "discoverer": entry.discoverer, "year": entry.year}
        for entry in library.entries()
        for rule in [name_for(entry.rule.notation) or str(entry.rule)]
        if any(name_key(word) in name_key(name) for name in (*entry.names, rule))
    ]
    if as_json:
        print(json.dumps(rows))
        return
    for row in rows:
        print(f"{row['name']:<28}{row['rule']:<10}{row['discoverer'] or ''} {row['year'] or ''}".rstrip())
