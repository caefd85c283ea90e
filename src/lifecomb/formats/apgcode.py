"""Catagolue's apgcodes, such as xq4_153: strips five rows tall, with a character for each column."""

import re
import string
from itertools import islice

from lifecomb.cells.convert import from_points
from lifecomb.errors import quoted
from lifecomb.formats.contents import Contents
from lifecomb.formats.source import MOST_TITLE_LINES, Source

_DIGITS = string.digits + string.ascii_lowercase
_CODE = re.compile(
    r"\s*+(?:https?://\S{1,100}?/object/|apgcode\s*[:=]\s*)?(?P<prefix>x[spq])(?P<number>\d{1,20})_"
    r"(?P<cells>[^/]*+)(?:/(?P<rule>\S+)\s*)?",
    re.IGNORECASE | re.ASCII,
)
_WITHOUT_CELLS = re.compile(r"\s*+(?:yl\d|zz_|ov_|methuselah_|messless_|megasized_|pathological\s*$)", re.IGNORECASE)
_GAPS = {"w": 2, "x": 3}


def recognises(source: Source) -> bool:
    start = _start(source)
    return bool(_CODE.fullmatch(source.text, start) or _WITHOUT_CELLS.match(source.text, start))


def _start(source: Source) -> int:
    """Where the code is, below any title."""
    lines = islice((line for line in source.lines() if line.text), MOST_TITLE_LINES + 1)
    return next((line.start for line in lines if "_" in line.text or _WITHOUT_CELLS.match(line.text)), 0)


def read(source: Source) -> Contents:
    start = _start(source)
    found = _CODE.fullmatch(source.text, start)
    if found is None:
        raise source.error(
            start, f"the apgcode {quoted(source.text[start:].strip())} names a kind of result, and holds no cells"
        )
    for line in source.lines(0, start):
        if line.text:
            source.pass_over(line)
    source.budget.check_memory(1000 * len(found["cells"]))
    cells = []
    x = y = 0
    for token in re.finditer(r"y\s*[0-9a-z]|\S", found["cells"], re.IGNORECASE | re.ASCII):
        mark, offset = token[0].lower(), found.start("cells") + token.start()
        if mark == "y":
            raise source.error(offset, "the apgcode is cut short: a count must follow y")
        if mark[0] not in _DIGITS:
            raise source.error(offset, f"{token[0]!r} has no meaning in an apgcode")
        if mark == "z":
            x, y = 0, y + 5
        elif mark[0] in "wxy":
            x += _GAPS.get(mark) or 4 + _DIGITS.index(mark[-1])
        else:
            cells += [(x, y + row) for row in range(5) if _DIGITS.index(mark) >> row & 1]
            x += 1

    still, number = found["prefix"].lower() == "xs", int(found["number"])
    if len(cells) != number if still else not cells:
        promised = f"says {number} cells" if still else "names an object"
        raise source.error(
            found.start("cells"),
            f"the apgcode {promised}, but holds {len(cells)}: it is mistyped or cut short",
        )
    stated = source.rule(found["rule"], found.start("rule")) if found["rule"] else None
    return Contents(source, from_points(cells), stated)
