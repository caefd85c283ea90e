"""The line `x = 3, y = 3, rule = B3/S23`, even when it has lost or gained line breaks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from lifecomb.errors import LifeError, quoted
from lifecomb.formats import rle_body
from lifecomb.formats.contents import Contents
from lifecomb.formats.source import FileRule, Source, file_rule
from lifecomb.notices import notify
from lifecomb.rules import LIFE

_SIZE = r"x\s*+[=:]\s*+(?P<width>\d++)[\s,;]*+y\s*+[=:]\s*+(?P<height>\d++)[ \t,;]*+"
_RULE = r"(?P<rule>rule\s*+[=:]\s*+)"
_HEADER = re.compile(rf"{_SIZE}(?:[\s,;]*+{_RULE})?", re.IGNORECASE | re.ASCII)
_RULE_ALONE = re.compile(rf"^[ \t]*+{_RULE}(?P<width>)(?P<height>)", re.IGNORECASE | re.MULTILINE)
_RUNS = re.compile(r"[\d\sboxy$.a-f]*+(?:!|$)", re.IGNORECASE)
_COMMENT_START = re.compile(r"[ \t]*+[#!]")
_LONGEST_JOINED_RULE = 300
_MOST_HEADERS_IN_COMMENTS = 1000
_MOST_SPLITS = 12


def stands_alone(source: Source) -> bool:
    """Whether there is a header outside the comments."""
    header = find(source)
    return header is not None and not _comment_mark(source.text, header.start())


def find(source: Source) -> re.Match[str] | None:
    text = source.text
    in_comment = None
    for found in islice(_HEADER.finditer(text), _MOST_HEADERS_IN_COMMENTS):
        mark = _comment_mark(text, found.start())
        if not mark:
            return found
        # With its line break lost, the header runs on from the last comment.
        if mark == "#" and (found["rule"] or _RUNS.match(_rest_of_line(text, found.end()))):
            in_comment = found
    return in_comment or (_RULE_ALONE.search(text) if "$" in text or "!" in text[-100:] else None)


def read(contents: Contents, header: re.Match[str]) -> int:
    """Take the header's size and rule, and give the offset at which the runs start."""
    source, height, start = contents.source, header["height"], header.end()
    if height and start == header.end("height") and source.text[start : start + 1].strip():
        height, start = _split_height(contents, header)
    if height:
        contents.frame = source.number(header["width"], header.start()), source.number(height, header.start())
    if not header["rule"]:
        return start

    line = _rest_of_line(source.text, start)
    for end in _rule_ends(source.text, start, line):
        if stated := _as_rule(source.text[start:end].replace("\n", "")):
            contents.stated = stated
            return end
    if "$" in line or "!" in line:
        if split := _split_rule(contents, start, line):
            return split
        line = line.split(" ")[0]
        if "$" in line or "!" in line:
            raise source.error(start, f"{quoted(line)} is not a rule; put the cells on a line of their own")
    contents.stated = source.rule(line, start)
    return start + len(line)


def _comment_mark(text: str, offset: int) -> str:
    comment = _COMMENT_START.match(text, text.rfind("\n", 0, offset) + 1)
    return comment[0][-1] if comment else ""


def _rest_of_line(text: str, start: int) -> str:
    end = text.find("\n", start)
    return text[start:] if end < 0 else text[start:end]


def _as_rule(written: str) -> FileRule | None:
    try:
        return file_rule(written)
    except LifeError:
        return None


def _rule_ends(text: str, start: int, line: str) -> Iterator[int]:
    """Where the rule may end, likeliest first: after being wrapped, with its line, or at a space."""
    ends = [start + len(line)]
    while len(ends) < 4 and ends[-1] < len(text) and not re.search("[$!#]", text[start : ends[-1]]):
        ends.append(ends[-1] + 1 + len(_rest_of_line(text, ends[-1] + 1)))
    yield from (end for end in reversed(ends[1:]) if not _RUNS.match(text, ends[0], end))
    yield ends[0]
    if re.match("MAP|R.*,NW", line, re.IGNORECASE):  # Only one length is right for these.
        yield from ends[1:]
    spaces = re.finditer(r"[ \t]+", line[:_LONGEST_JOINED_RULE])
    yield from (start + space.start() for space in spaces if _RUNS.match(line, space.end()))


def _extent(contents: Contents, start: int) -> tuple[int, int] | None:
    """The width and height of the runs from `start`, if they can be read."""
    try:
        body = rle_body.decode(contents, contents.source.text[start:].partition("!")[0], start)
    except LifeError:
        return None
    return (body.cells.bounds.right if body.cells.bounds else 0, body.rows)


def _split_height(contents: Contents, header: re.Match[str]) -> tuple[str, int]:
    """In `y = 32o$...`, the height is the one that the runs bear out."""
    digits, start = header["height"], header.start("height")
    for length in range(min(len(digits), 10), 0, -1):
        extent = _extent(contents, start + length)
        if len(digits) == 1 or extent is None or extent[1] == int(digits[:length]):
            return digits[:length], start + length
    raise contents.source.error(start, "it is ambiguous where the height ends and the cells begin; add a line break")


def _split_rule(contents: Contents, start: int, line: str) -> int | None:
    """In `B3/S232o$...`, the rule is the one that is well spelled and leaves runs of the stated size."""
    readings = {
        start + length: stated
        for length in range(1, min(len(line), _LONGEST_JOINED_RULE))
        if _RUNS.match(line, length, length + _LONGEST_JOINED_RULE) and (stated := _as_rule(line[:length]))
    }
    if len(readings) > 1:
        readings = {
            end: stated
            for end, stated in list(readings.items())[:_MOST_SPLITS]
            if len(re.sub(r"\D", "", stated.written)) <= len(re.sub(r"\D", "", str(stated.rule)))
            and _extent(replace(contents, stated=stated), end) == contents.frame
        }
        likeliest = {end: stated for end, stated in readings.items() if stated.rule == LIFE} or readings
        if len(likeliest) != 1:
            cause = "it is ambiguous where the rule ends and the cells begin; add a line break"
            raise contents.source.error(start, cause)
        readings = likeliest
    for end, stated in readings.items():
        contents.stated = stated
        notify(f"The rule runs into the cells with no break; it was read as {stated.rule}.")
        return end
    return None
