"""Plaintext (.cells): `!` comments, then a picture in `.` and `O`, or in other symbols."""

import re
from collections.abc import Iterator
from itertools import islice

from lifecomb.cells.convert import to_runs
from lifecomb.core import Pattern
from lifecomb.formats import symbols
from lifecomb.formats.contents import Contents
from lifecomb.formats.decoding import check_size
from lifecomb.formats.metadata import field_comments
from lifecomb.formats.source import MOST_TITLE_LINES, Line, Source, is_prose
from lifecomb.limits import Budget
from lifecomb.notices import notify

_SYMBOLS = symbols.LIVE | symbols.DEAD


def recognises(source: Source) -> bool:
    lines = list(islice((line.text for line in source.lines() if line.text and not _is_comment(line)), 20))
    if all(map(is_prose, lines[: MOST_TITLE_LINES + 1])):
        return False
    marks = "".join(symbols.as_typed("".join(text[:200] for text in lines if not is_prose(text))).split())
    return "\0" not in marks and sum(mark in _SYMBOLS for mark in marks) > len(marks) / 5


def read(source: Source) -> Contents:
    contents = Contents(source)
    lines = _rows(contents, _single_spaced(list(source.lines())))
    rows = [symbols.as_typed(line.text).replace("\t", " ") for line in lines]
    if len(rows) == 1 and re.search(r"\S\S", rows[0]) and " " in rows[0] and symbols.DEAD & set(rows[0]):
        rows = rows[0].split(" ")
        notify("The picture is on one line; each space in it was read as a line break.")
    elif any(symbols.DEAD.intersection(row) for row in rows):
        rows = [row.replace(" ", "") for row in rows]
    else:
        rows = _with_blanks_as_cells(source, lines, rows)
    contents.cells = symbols.cells_of(rows, symbols.live_symbols(rows, source, lines), source.budget)
    contents.frame = max(map(len, rows)), len(rows)
    return contents


def chunks(pattern: Pattern, budget: Budget) -> Iterator[str]:
    bounds = pattern.bounds
    check_size((bounds.width + 1) * bounds.height if bounds else 0, budget)
    yield from (f"!{comment}\n" for comment in field_comments(pattern, "plaintext", has_position=False))
    x = y = 0
    for xs, ys, lengths in to_runs(pattern._cells):
        parts = []
        for start, row, length in zip(xs.tolist(), ys.tolist(), lengths.tolist(), strict=True):
            if row > y:
                parts.append("\n" + ".\n" * (row - y - 1))
                x, y = 0, row
            parts.append("." * (start - x) + "O" * length)
            x = start + length
        yield "".join(parts)
        budget.report(y, bounds.height if bounds else 0)
    yield "\n" if bounds else ".\n"


def _is_comment(line: Line) -> bool:
    """A `#` can also be a live cell, so it starts a comment only if words follow."""
    return line.text.startswith(("!", "//")) or (
        line.text.startswith("#") and any(mark.isalnum() and mark not in _SYMBOLS for mark in line.text)
    )


def _single_spaced(lines: list[Line]) -> list[Line]:
    """An empty line is a dead row, unless even the comments have one after each."""
    lines = lines[next(index for index, line in enumerate(lines) if line.text) :]
    if sum(bool(line.text) for line in lines) < 3 or any(line.text for line in lines[1::2]):
        return lines
    if _is_comment(lines[0]):
        notify("Every second line is empty, comments included; those lines were left out.")
        return lines[::2]
    notify("Every second line is empty; those lines were read as dead rows.")
    return lines


def _rows(contents: Contents, lines: list[Line]) -> list[Line]:
    """The lines of the picture, without the comments, or any words above or below it."""
    kept = []
    for line in lines:
        if _is_comment(line):
            contents.take_comment(re.sub(r"^(?:!|//|#[CD] |#)", "", line.text), line.start)
        else:
            kept.append(line)
    drawn = [index for index, line in enumerate(kept) if line.text and not is_prose(line.text)]
    for line in kept[: drawn[0]] + kept[drawn[-1] + 1 :]:
        if line.text:
            contents.source.pass_over(line)
            contents.take_comment(line.text, line.start)
    return kept[drawn[0] : drawn[-1] + 1]


def _with_blanks_as_cells(source: Source, lines: list[Line], rows: list[str]) -> list[str]:
    """In a picture with no symbol for a dead cell, a space is one, at the start of a row too."""
    indents = [line.start - source.text.rfind("\n", 0, line.start) - 1 for line in lines]
    margin = min(indent for indent, row in zip(indents, rows, strict=True) if row)
    rows = [" " * (indent - margin) + row if row else "" for indent, row in zip(indents, rows, strict=True)]
    if any(" " in row.strip() for row in rows) and not any(row[1::2].strip() for row in rows):
        raise source.error(lines[0].start, "it is ambiguous whether a space is a dead cell or a gap; write . for dead")
    return rows
