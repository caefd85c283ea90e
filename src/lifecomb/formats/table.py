"""Tables: a spreadsheet of cells, or a list of coordinates, from CSV, a clipboard or a printed array."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from lifecomb.cells import Cells
from lifecomb.cells.convert import to_array
from lifecomb.core import Pattern
from lifecomb.errors import quoted
from lifecomb.formats import coordinates, symbols
from lifecomb.formats.contents import Contents
from lifecomb.formats.decoding import check_size
from lifecomb.formats.fields import Row, as_symbol, separator_of, split, whole_number
from lifecomb.formats.source import Line, Source, is_prose
from lifecomb.grid import Box
from lifecomb.limits import Budget
from lifecomb.notices import notify
from lifecomb.rules import LIFE

_NESTED = re.compile(r"\s*+(?:[\w.]++\s*+=\s*+)?[\w.]*+(?:[\[({]\s*+){1,4}+(?=[-+−\d]|True|False|true|false)")
_NOT_DATA = re.compile(r"sep=.|\|?(?: *:?-{3,}:? *\|)+(?: *:?-{3,}:? *)?", re.IGNORECASE)
# Not a spreadsheet's #REF! or #N/A, which stands where a value should be.
_COMMENT = re.compile(r"(?:!|//|#(?![A-Z/0]+[!?]|N/A)(?=.*[^\W\d]{2}|[CN]? *$))(.*)")


def recognises(source: Source) -> bool:
    source = _one_row_a_line(source)
    lines = list(islice((line for line in source.lines() if line.text and not _COMMENT.match(line.text)), 200))
    separator = separator_of(lines)
    if separator is None:
        return any(line.text.lower().split() == ["x", "y"] for line in lines)
    rows = (split(source, line, separator) for line in lines)
    return any(len(row.fields) > 1 and (not _is_words(row) or coordinates.columns_of(row)) for row in rows)


def read(source: Source) -> Contents:
    coordinates.check_length(source)
    contents, paired = (
        Contents(source),
        bool(re.match(r"[^\d]{0,40}(?<!array)\([-+−\d]", source.text.lstrip())),
    )
    source = _one_row_a_line(source)
    lines: list[Line] = []
    for line in source.lines():
        if comment := _COMMENT.match(line.text):
            contents.take_comment(comment[1].rstrip(",;"), line.start)
        elif (line.text or "\t" in source.text[line.start - 1 : line.start]) and not _NOT_DATA.fullmatch(line.text):
            lines.append(line)
    separator = separator_of(lines) or " "
    source.budget.check_memory(20 * source.text.count(separator), "a table of so many fields")
    heading, rows = _trimmed(contents, [split(source, line, separator) for line in lines])

    columns = heading and coordinates.columns_of(heading)
    if not columns and _is_list(source, rows, paired=paired):
        x_column, y_column = _filled_columns(rows)
        columns = (x_column, y_column, None)
    if columns:
        contents.cells, contents.position = coordinates.read(source, rows, columns), (0, 0)
    else:
        contents.cells, contents.frame = _read_grid(source, _without_numbering(heading, rows))
    return contents


def list_chunks(pattern: Pattern, budget: Budget) -> Iterator[str]:
    _notify_of_rule(pattern)
    yield "x,y\n"
    yield from coordinates.listed(pattern, ",", budget)


def grid_chunks(pattern: Pattern, budget: Budget) -> Iterator[str]:
    box = pattern.rule.grid.spanning(pattern.bounds or Box(0, 0, 1, 1))
    # One or two columns would read back as something else.
    box = box._replace(width=max(box.width, 3))
    check_size(2 * box.width * box.height, budget)
    _notify_of_rule(pattern)
    for y, row in enumerate(to_array(pattern._cells, box)):
        budget.report(y, box.height)
        yield ",".join((row + ord("0")).tobytes().decode()) + "\n"


def _notify_of_rule(pattern: Pattern) -> None:
    if pattern.rule != LIFE:
        notify(f"CSV cannot hold the rule {pattern.rule}: give it again when you read the file. RLE holds the rule.")


def _one_row_a_line(source: Source) -> Source:
    """Brackets, as around [[0, 1], [1, 1]] or (2, 3), mark the rows. So do spaces, in CSV on one line."""
    start = _NESTED.match(source.text)
    if not start:
        lost_breaks = "\n" not in source.text.strip() and re.search("[,;]", source.text)
        return replace(source, text=re.sub(r"(?<=[\dxy]) (?=[-\d])", "\n", source.text)) if lost_breaks else source
    text = " " * start.end() + source.text[start.end() :].replace("\n", " ")
    text = re.sub(r"[\])}][\s,;\])}]*(?:dtype=\w+\)\s*)?", lambda found: "\n".ljust(len(found[0])), text)
    if source.text.rstrip()[-1] not in "])};,":
        raise source.error(len(source.text.rstrip()), "the list is cut short: its last bracket is not closed")
    return replace(source, text=re.sub(r"[\[({]", " ", text))


def _is_words(row: Row) -> bool:
    """Whether a row is a title, a heading or a footnote. One with a number in it may be damaged data."""
    filled = [field for field in row.fields if field]
    words = [field for field in filled if as_symbol(field) is None and re.search(r"[^\W\d]{2}|^[^\W\d]", field)]
    has_number = any(whole_number(field) is not None for field in filled)
    return bool(words) and not has_number and (len(words) == len(filled) or is_prose(row.line.text))


def _is_setting(row: Row, later: list[Row]) -> bool:
    """Whether a row is a label and its value, such as "Generation, 5", above a table that is wider."""
    filled = [field for field in row.fields if field]
    is_label = len(filled) == 2 and as_symbol(filled[0]) is None and is_prose(filled[0])
    return is_label and any(sum(map(bool, each.fields)) > 2 for each in later)


def _is_labels(row: Row) -> bool:
    """Whether a row only counts the columns, as 0, 1, 2 or as A, B, C."""
    labels = "".join(field.upper() + "," for field in row.fields if field)
    return labels.startswith(("A,B,", "0,1,2,", "1,2,3,"))


def _heads_a_table(rows: list[Row]) -> bool:
    """Whether the first row with anything in it is a title or a heading."""
    row = next((row for row in rows if any(row.fields)), None)
    return row is not None and bool(_is_words(row) or coordinates.columns_of(row))


def _trimmed(contents: Contents, rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The heading, if there is one, and the rows of data."""
    heading, first, stop = None, 0, len(rows)
    while first < stop and not (heading and coordinates.columns_of(heading)):
        row = rows[first]
        if coordinates.columns_of(row) or _is_labels(row):
            heading = row
        elif _is_words(row) or _is_setting(row, rows[first : first + 10]):
            heading = row if sum(map(bool, row.fields)) > 1 else heading
            contents.take_comment(" ".join(filter(None, row.fields)), row.line.start)
        elif any(row.fields) or not ((first and not heading) or _heads_a_table(rows[first : first + 4])):
            break
        first += 1
    while stop > first and (_is_words(rows[stop - 1]) or not any(rows[stop - 1].fields)):
        stop -= 1
        if any(rows[stop].fields):
            contents.source.pass_over(rows[stop].line)
    return heading, rows[first:stop]


def _filled_columns(rows: list[Row]) -> list[int]:
    return sorted({column for row in rows for column, field in enumerate(row.fields) if field})


def _is_list(source: Source, rows: list[Row], *, paired: bool) -> bool:
    """Whether a table without an x and y heading lists coordinates."""
    columns = _filled_columns(rows)
    if len(columns) != 2:
        return False
    pairs = [tuple(field for field in row.fields if field) for row in rows if any(row.fields)]
    if paired or any(as_symbol(field) is None for pair in pairs for field in pair):
        return True
    if len(set(pairs)) < len(pairs) or any(len(pair) != 2 or not "".join(pair).isdigit() for pair in pairs):
        return False
    raise source.error(
        rows[0].line.start,
        "it is ambiguous whether two columns of 0 and 1 are a grid or coordinates; add a column of 0, or a heading x,y",
    )


def _without_numbering(heading: Row | None, rows: list[Row]) -> list[Row]:
    """The rows without a first column that only counts them."""
    numbers = [whole_number(row.fields[0]) for row in rows]
    counts = numbers in (list(range(len(rows))), list(range(1, len(rows) + 1)))
    if counts and (2 in numbers or (heading and not heading.fields[0])):
        return [Row(row.line, row.fields[1:]) for row in rows]
    return rows


def _read_grid(source: Source, rows: list[Row]) -> tuple[Cells, tuple[int, int]]:
    drawn = []
    for row in rows:
        marks = [as_symbol(field) for field in row.fields]
        if None in marks:
            column = marks.index(None)
            cause = f"{quoted(row.fields[column])} is not a cell: a grid holds 0 and 1, and a list has columns x and y"
            raise source.error(row.offset_of(column), cause)
        drawn.append("".join(filter(None, marks)))

    # Where every dead cell is written out, a row with nothing in it may be a dead row or just a gap.
    filled = [text for text in drawn if text.strip()]
    if any("0" in text for text in filled) and not any(symbols.BLANK in text.strip() for text in filled):
        first = drawn.index(filled[0])
        rows, drawn = rows[first:], drawn[first:]
        for row, text in zip(rows, drawn, strict=True):
            if not text.strip():
                raise source.error(row.line.start, "it is ambiguous whether an empty row is dead; fill it or delete it")
    live = symbols.live_symbols(drawn, source, [row.line for row in rows])
    return symbols.cells_of(drawn, live, source.budget), (max(map(len, drawn), default=0), len(drawn))
