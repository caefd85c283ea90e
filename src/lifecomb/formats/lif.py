"""Life 1.05, which draws blocks at positions, and Life 1.06, which lists cells."""

import re
from collections.abc import Iterator

from lifecomb.cells.stores import from_coordinates
from lifecomb.core import Pattern
from lifecomb.errors import quoted
from lifecomb.formats import coordinates, symbols
from lifecomb.formats.contents import Contents
from lifecomb.formats.metadata import field_comments
from lifecomb.formats.plain_pairs import plain_pairs
from lifecomb.formats.source import Line, Source, is_prose
from lifecomb.formats.tags import tagged
from lifecomb.grid import Cell
from lifecomb.limits import Budget

_HEADER = re.compile(r"^[ \t]*+#\s?Life\s*1[.,]0[56]", re.IGNORECASE | re.MULTILINE)
_BLOCK = re.compile(r"^[ \t]*+#P[ \t]+[-+]?\d+[ \t,]+[-+]?\d+\s+[.*]+\s*$", re.IGNORECASE | re.MULTILINE)
_ROW_WITH_HASH = re.compile(r"^[ \t]*+(?:\.++#|#++\.)[.#]*+[ \t]*+$", re.MULTILINE)
_ROW_WITHOUT_HASH = re.compile(r"^[ \t]*+\.*+[^#.\s]", re.MULTILINE)
_SIGN_OF_CELLS = re.compile(r"\*|^[-.\d]|\d$")
_NUMBERS = re.compile(r"(?:[\s,;()]*+[-+−–]?[0-9]++)+[\s,;()]*")


def recognises(source: Source) -> bool:
    return "#" in source.text and bool(_HEADER.search(source.text, 0, 10_000) or _BLOCK.search(source.text))


def read(source: Source) -> Contents:
    header = _HEADER.search(source.text, 0, 10_000)
    if header and header[0].endswith("6") and (pairs := plain_pairs(source)):
        contents = _read_by_line(pairs.head)
        contents.cells = pairs.added_to(contents.cells)
        return contents
    return _read_by_line(source)


def _read_by_line(source: Source) -> Contents:
    contents = Contents(source, position=(0, 0))
    source.check_length()
    header = _HEADER.search(source.text, 0, 10_000)
    # Among rows of stars a line of # is an ornament, but it is a row where # is the live cell.
    hashes_are_cells = bool(_ROW_WITH_HASH.search(source.text)) or not _ROW_WITHOUT_HASH.search(source.text)
    data: list[Line] = []
    words: list[Line] = []
    starts: list[Cell] = []
    x = y = 0
    empty_block = None
    for line in source.filled_lines(header.start() if header else 0):
        is_row = hashes_are_cells and (data or empty_block) and not line.text.strip("#.")
        if line.text.startswith("#") and not is_row:
            if corner := _read_tag(contents, line):
                (x, y), empty_block = corner, line
        elif not data and is_prose(line.text):
            words.append(line)
        else:
            data.append(line)
            starts.append((x, y))
            y, empty_block = y + 1, None
    stop = len(data)
    while stop > 1 and is_prose(data[stop - 1].text) and not _SIGN_OF_CELLS.search(data[stop - 1].text):
        stop -= 1
    source.pass_over(*words, *data[stop:])
    del data[stop:], starts[stop:]

    if data and empty_block:
        raise source.error(empty_block.start, "the file is cut short: no rows follow its last #P")
    if not data:
        source.check_not_run_together(r"\*|\d +-?\d")
    if data and (_NUMBERS.fullmatch(data[0].text) or (header and header[0].endswith("6"))):
        _read_list(contents, data)
    else:
        _read_blocks(contents, data, starts)
    return contents


def chunks(pattern: Pattern, budget: Budget) -> Iterator[str]:
    yield "#Life 1.06\n"
    yield from (f"#D {comment}\n" for comment in field_comments(pattern, "Life 1.06", has_position=True))
    yield from coordinates.listed(pattern, " ", budget)


def _read_tag(contents: Contents, line: Line) -> Cell | None:
    """Take a line that starts with #. If it starts a block, give the block's corner."""
    source = contents.source
    kind, text = tagged(line.text)
    if kind == "P":
        corner = _numbers(source, Line(line.start + 2, text)) if text else [0, 0]
        if len(corner) != 2:
            raise source.error(line.start, "#P must be followed by an x and a y")
        return corner[0], corner[1]
    if kind == "R":
        contents.stated = source.rule(text, line.start)
    elif kind == "N":
        contents.name = text.strip() or contents.name
    elif kind == "O":
        contents.author = text.strip() or contents.author
    elif kind in ("D", "C") and not _HEADER.match(line.text):
        contents.take_comment(text, line.start)
    return None


def _numbers(source: Source, line: Line) -> list[int]:
    if not _NUMBERS.fullmatch(line.text):
        raise source.error(line.start, f"{quoted(line.text.strip())} is not a pair of whole numbers")
    signed = line.text.replace("−", "-").replace("–", "-")
    return [source.number(digits, line.start) for digits in re.findall(r"-?[0-9]+", signed)]


def _read_list(contents: Contents, lines: list[Line]) -> None:
    numbers: list[int] = []
    for line in lines:
        numbers += _numbers(contents.source, line)
        if len(numbers) % 2:
            raise contents.source.error(line.start, "a cell has an x but no y: the line is damaged or cut short")
    contents.cells = from_coordinates(numbers[::2], numbers[1::2], contents.source.budget)


def _read_blocks(contents: Contents, lines: list[Line], starts: list[Cell]) -> None:
    rows = ["".join(symbols.as_typed(line.text).split()) for line in lines]
    live = symbols.live_symbols(rows, contents.source, lines)
    contents.cells = symbols.cells_of(rows, live, contents.source.budget, starts)
