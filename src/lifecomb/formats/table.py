"""Tables: a spreadsheet of cells, or a list of coordinates, from CSV, a clipboard or a printed array."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from lifecomb.cells.convert import to_array
from lifecomb.cells.stores import flat
from lifecomb.core import Pattern
from lifecomb.errors import ParseError
from lifecomb.formats import coordinates, sheet
from lifecomb.formats.contents import Contents
from lifecomb.formats.coordinates import Columns
from lifecomb.formats.decoding import TRY_A_SHORTER_FORMAT, check_size
from lifecomb.formats.fields import SAMPLED_LINES, Row, as_symbol, separator_of, split
from lifecomb.formats.plain_pairs import plain_pairs
from lifecomb.formats.source import Line, Source
from lifecomb.formats.table_rows import is_words, parts_of
from lifecomb.grid import Box
from lifecomb.limits import Budget
from lifecomb.notices import notices_to, notify
from lifecomb.rules import LIFE

# The start of [[0, 1], ...], array([[0, 1], ...]) or cells = {(2, 3), ...}, up to the first value.
_OPENING_BRACKETS = re.compile(r"\s*+(?:[\w.]++\s*+=\s*+)?[\w.]*+(?:[\[({]\s*+){1,4}+(?=[-+−\d]|True|False|true|false)")
_CLOSING_BRACKETS = re.compile(r"[\])}][\s,;\])}]*(?:dtype=\w+\)\s*)?")
_PAIR_IN_BRACKETS = re.compile(r"\s*+\D{0,40}(?<!array)\([-+−\d]")
_PAIRS_IN_A_LINE = re.compile(r"\s*+(?:-?\d++, ?-?\d++(?:; ?|\s*+\Z)){2,}+\s*+")
# Excel's hint at the separator, and the line under a Markdown heading.
_NOT_DATA = re.compile(r"sep=.|\|?(?: *+:?-{3,}+:? *+\|)++(?: *+:?-{3,}+:? *+)?", re.IGNORECASE)
# Not a spreadsheet's #REF! or #N/A, which stands where a value should be.
_COMMENT = re.compile(r"(?:!|//|#(?![A-Z/0]+[!?]|N/A)(?=.*[^\W\d]{2}|[CN]? *$| ?[xy]\b.{1,2}[xy]$))(.*)")
_BYTES_PER_FIELD = 20


def recognises(source: Source) -> bool:
    source = _one_row_a_line(source)
    lines = list(islice((line for line in source.filled_lines() if not _COMMENT.match(line.text)), SAMPLED_LINES))
    separator = separator_of(lines)
    if separator is None:
        return any(line.text.lower().split() == ["x", "y"] for line in lines)
    rows = (split(source, line, separator) for line in lines)
    return any(len(row.fields) > 1 and (not is_words(row) or coordinates.columns_of(row)) for row in rows)


def read(source: Source) -> Contents:
    if pairs := plain_pairs(source):
        # If the start does not show that these are the columns x and y, only the whole can.
        with suppress(ParseError), notices_to((heard := list[str]()).append):
            contents, columns = _read_by_line(pairs.head)
            if columns in (Columns(0, 1), Columns(1, 0)) and not heard:
                contents.cells = pairs.added_to(contents.cells, y_first=columns == Columns(1, 0))
                return contents
    return _read_by_line(source)[0]


def _read_by_line(source: Source) -> tuple[Contents, Columns | None]:
    contents, paired = Contents(source), bool(_PAIR_IN_BRACKETS.match(source.text))
    titles, heading, rows, footnotes = parts_of(_rows(contents, _one_row_a_line(source)))
    for title in titles:
        contents.take_comment(" ".join(title.filled), title.line.start)
    source.pass_over(*(row.line for row in footnotes))

    if heading and (columns := coordinates.columns_of(heading)):
        coordinates.check_widths(source, heading, rows, columns)
    else:
        columns = _unnamed_columns(source, rows, paired=paired)
    if columns:
        contents.cells, contents.position = coordinates.read(source, rows, columns), (0, 0)
    else:
        sheet.read(contents, heading, rows)
    return contents, columns


def list_chunks(pattern: Pattern, budget: Budget) -> Iterator[str]:
    _notify_of_rule(pattern)
    yield "x,y\n"
    yield from coordinates.listed(pattern, ",", budget)


def grid_chunks(pattern: Pattern, budget: Budget) -> Iterator[str]:
    box = pattern.rule.grid.spanning(pattern.bounds or Box(0, 0, 1, 1))
    # One or two columns would read back as something else.
    box = box._replace(width=max(box.width, 3))
    check_size(2 * box.width * box.height, budget, TRY_A_SHORTER_FORMAT)
    _notify_of_rule(pattern)
    for y, row in enumerate(to_array(flat(pattern._store, budget), box)):
        budget.report(y, box.height)
        yield ",".join((row + ord("0")).tobytes().decode()) + "\n"


def _notify_of_rule(pattern: Pattern) -> None:
    if pattern.rule != LIFE:
        notify(f"CSV cannot hold the rule {pattern.rule}: give it again when you read the file. RLE holds the rule.")


def _one_row_a_line(source: Source) -> Source:
    """Brackets, as around [[0, 1], [1, 1]] or (2, 3), mark the rows. So do spaces or semicolons, on one line."""
    text = source.text
    if opening := _OPENING_BRACKETS.match(text):
        if text.rstrip()[-1] not in "])};,":
            raise source.error(len(text.rstrip()), "the list is cut short: its last bracket is not closed")
        text = " " * opening.end() + text[opening.end() :].replace("\n", " ")
        text = re.sub(r"[\[({]", " ", _CLOSING_BRACKETS.sub(lambda found: "\n".ljust(len(found[0])), text))
    elif _PAIRS_IN_A_LINE.fullmatch(text):
        text = text.replace(";", "\n")
    elif "\n" not in text.strip() and re.search("[,;]", text):
        text = re.sub(r"(?<=[\dxy]) (?=[-\d])", "\n", text)
    return replace(source, text=text)


def _rows(contents: Contents, source: Source) -> list[Row]:
    """The lines cut into fields, less the comments. NumPy writes its heading as a comment, so that one stays."""
    source.check_length()
    lines: list[Line] = []
    last_comment = None
    for line in source.lines():
        if comment := _COMMENT.match(line.text):
            contents.take_comment(comment[1].rstrip(",;"), line.start)
            last_comment = last_comment if lines else Line(line.start + comment.start(1), comment[1])
        elif (line.text or source.text.endswith("\t", 0, line.start)) and not _NOT_DATA.fullmatch(line.text):
            lines.append(line)
    separator = separator_of(lines) or " "
    source.budget.check_memory(_BYTES_PER_FIELD * source.text.count(separator), "a table of so many fields")
    rows = [split(source, line, separator) for line in lines if line.text or separator == "\t"]
    if last_comment and rows and not is_words(rows[0]) and not coordinates.columns_of(rows[0]):
        heading = split(source, last_comment, separator)
        if coordinates.columns_of(heading) and len(heading.fields) == len(rows[0].fields):
            return [heading, *rows]
    return rows


def _unnamed_columns(source: Source, rows: list[Row], *, paired: bool) -> Columns | None:
    """The columns of x and y, if a table that does not name them lists coordinates."""
    used = sorted({column for row in rows for column, field in enumerate(row.fields) if field})
    if len(used) != 2:
        return None
    pairs = [tuple(row.filled) for row in rows if row.filled]
    if paired or any(as_symbol(field) is None for pair in pairs for field in pair):
        return Columns(*used)
    if len(set(pairs)) < len(pairs) or any(len(pair) != 2 or not "".join(pair).isdigit() for pair in pairs):
        return None
    raise source.error(
        rows[0].line.start,
        "it is ambiguous whether two columns of 0 and 1 are a grid or coordinates; add a column of 0, or a heading x,y",
    )
