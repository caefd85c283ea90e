"""The entries of the data files beside this one."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lifecomb.rules import Rule, parse_rule

# Life comes first, so that it wins when a name is in both and no rule is given.
_FILES = ("life.toml", "hexlife.toml")


@dataclass(frozen=True)
class Entry:
    rule: Rule
    name: str
    cells: str
    """RLE runs or an apgcode."""
    also: Sequence[str] = ()
    discoverer: str | None = None
    year: int | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.also)

    @property
    def credit(self) -> str | None:
        return ", ".join(str(part) for part in (self.discoverer, self.year) if part) or None


@cache
def entries() -> tuple[Entry, ...]:
    files = (tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8")) for name in _FILES)
    return tuple(Entry(parse_rule(file["rule"]), **fields) for file in files for fields in file["pattern"])
