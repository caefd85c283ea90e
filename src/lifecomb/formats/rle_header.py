"""The line `x = 3, y = 3, rule = B3/S23`: finding it among comments and prose, and reading it."""

import re
from itertools import islice

from lifecomb.formats import rle_seam
from lifecomb.formats.contents import Contents
from lifecomb.formats.source import Source

_SIZE = r"x\s*+[=:]\s*+(?P<width>\d++)[\s,;]*+y\s*+[=:]\s*+(?P<height>\d++)[ \t,;]*+"
# Some old programs add the pattern's place on their screen.
_OTHER_FIELDS = r"(?:[hv] *+= *+-?\d++[ \t,;]*+){0,2}"
_RULE = r"(?P<rule>rules?(?:string)?\s*+[=:]\s*+|rule ++)"
_HEADER = re.compile(rf"{_SIZE}{_OTHER_FIELDS}(?:[\s,;]*+{_RULE})?", re.IGNORECASE | re.ASCII)
_RULE_ALONE = re.compile(
    r"^[ \t]*+(?P<rule>rule\s*+[=:]\s*+)(?P<width>)(?P<height>)", re.IGNORECASE | re.MULTILINE | re.ASCII
)
_COMMENT_START = re.compile(r"[ \t]*+([#!])")
_SIGN_OF_RUNS = re.compile(r"[$!]")
_MOST_CANDIDATES = 1000


def stands_alone(source: Source) -> bool:
    """Whether there is a header outside the comments."""
    header = find(source)
    return header is not None and not _comment_mark(source.text, header.start())


def find(source: Source) -> re.Match[str] | None:
    """The header, or failing that a line that gives only the rule."""
    text = source.text
    in_comment = None
    for found in islice(_HEADER.finditer(text), _MOST_CANDIDATES):
        mark = _comment_mark(text, found.start())
        if not mark:
            return _last_before_the_runs(text, found)
        # With its line break lost, the header runs on from the last comment.
        if mark == "#" and (found["rule"] or rle_seam.RUNS.match(source.rest_of_line(found.end()))):
            in_comment = found
    return in_comment or (_RULE_ALONE.search(text) if "$" in text or "!" in text[-100:] else None)


def read(contents: Contents, header: re.Match[str]) -> int:
    """Take the header's size and rule, and give the offset at which the runs start."""
    source, height, start = contents.source, header["height"], header.end()
    if height and start == header.end("height") and source.text[start : start + 1].strip():
        height, start = rle_seam.split_height(contents, height, header.start("height"))
    if height:
        contents.frame = source.number(header["width"], header.start()), source.number(height, header.start())
    if not header["rule"]:
        return start
    left_blank = "\n" in header["rule"] and re.fullmatch(r"[\dbo]*+[$!].*", source.rest_of_line(start))
    if not left_blank:
        contents.stated, start = rle_seam.split_rule(contents, start)
    return start


def _last_before_the_runs(text: str, first: re.Match[str]) -> re.Match[str]:
    """Prose such as "put it at x = 5, y = 7" can look like a header, but no runs follow it."""
    runs = _SIGN_OF_RUNS.search(text, first.end())
    later = islice(_HEADER.finditer(text, first.end(), runs.start() if runs else 0), _MOST_CANDIDATES)
    return [first, *(found for found in later if not _comment_mark(text, found.start()))][-1]


def _comment_mark(text: str, offset: int) -> str:
    """The # or ! that starts the line around `offset`, if one does."""
    comment = _COMMENT_START.match(text, text.rfind("\n", 0, offset) + 1)
    return comment[1] if comment else ""
