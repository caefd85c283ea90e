"""Reading RLE: comments, a header, and runs such as `bo$2bo$3o!`."""

import re
from itertools import islice

from lifecomb.formats import rle_body, rle_header
from lifecomb.formats.contents import Contents
from lifecomb.formats.source import MOST_TITLE_LINES, Line, Source, is_prose

_POSITION = re.compile(r"\s*([-+]?\d+)[\s,]+([-+]?\d+)\s*", re.ASCII)
_COMMENT_LINE = re.compile(r"^[ \t]*+#.*", re.MULTILINE)
_COMMENT_OR_END = re.compile(r"^[ \t]*+#.*|!", re.MULTILINE)
_BARE_RUNS = re.compile(r"[\d\sboxya.*$]*+(?:!.*)?", re.IGNORECASE)


def recognises(source: Source) -> bool:
    return rle_header.find(source) is not None or _first_runs(source) is not None


def read(source: Source) -> Contents:
    contents = Contents(source)
    header = rle_header.find(source)
    start = header.start() if header else _first_runs(source) or 0
    _read_preamble(contents, start, has_header=header is not None)
    if header:
        start = rle_header.read(contents, header)

    text, closed = _runs(contents, start)
    end = start + len(text.rstrip())
    if not closed and (count := re.search(r"\d[\d\s]*$", text.rstrip()[-100:])):
        raise source.error(end - len(count[0]), "the pattern is cut short: it ends in a count, with no '!'")
    contents.cells, rows = rle_body.decode(contents, text, start)
    if not closed and contents.frame and rows < contents.frame[1]:
        cause = f"the pattern is cut short: it has no '!', and {rows:,} of the {contents.frame[1]:,} rows in its header"
        raise source.error(end, cause)
    return contents


def _first_runs(source: Source) -> int | None:
    """Where the runs start in a text without a header."""
    lines = (line for line in source.lines() if line.text and not line.text.startswith("#"))
    first = next(
        (line for line in islice(lines, MOST_TITLE_LINES + 1) if not is_prose(line.text.partition("!")[0])),
        None,
    )
    if first is None or first.text.startswith("!"):
        return None
    runs = source.text[first.start : first.start + 10_000].partition("!")[0]
    counted = re.search(r"[1-9]0{0,20}\s*[bo]", runs, re.IGNORECASE) or re.fullmatch(
        r"[bo]+!", first.text, re.IGNORECASE
    )
    if re.search(r"[bo.a\d]\s*\$", runs, re.IGNORECASE) or (counted and _BARE_RUNS.fullmatch(first.text)):
        return first.start
    return None


def _read_preamble(contents: Contents, stop: int, *, has_header: bool) -> None:
    source, in_comment = contents.source, False
    for line in source.lines(0, stop):
        if line.text.startswith("#"):
            joined = has_header and "\n" not in source.text[line.start : stop]
            for part in re.finditer(r"#(?:(?!#[NOCDcr] |#CXRLE).)*" if joined else ".+", line.text):
                _read_comment(contents, Line(line.start + part.start(), part[0].strip()))
        elif line.text and in_comment:
            contents.comments.append(line.text)
        elif line.text and not has_header:
            source.pass_over(line)
        in_comment = line.text.startswith("#") or (in_comment and bool(line.text))


def _read_comment(contents: Contents, line: Line) -> None:
    source = contents.source
    kind, text = line.text[1:2].upper(), line.text[2:].strip()
    if line.text[:6].upper() == "#CXRLE":
        if found := re.search(r"Pos\s*=\s*([-+]?\d+)\s*,\s*([-+]?\d+)", text, re.IGNORECASE | re.ASCII):
            contents.position = source.number(found[1], line.start), source.number(found[2], line.start)
        if found := re.search(r"Gen\s*=\s*(\d+(?:,\d{3})*)", text, re.IGNORECASE | re.ASCII):
            contents.generation = source.number(found[1].replace(",", ""), line.start)
    elif kind in ("P", "R") and (found := _POSITION.fullmatch(text)):
        corner = source.number(found[1], line.start), source.number(found[2], line.start)
        contents.position = contents.position or corner
    elif found := re.fullmatch(r"#\s*rule\s*[=:]\s*(.+)|#r\s+(.+)|#r([\d/].*)", line.text, re.IGNORECASE):
        contents.stated = source.rule(found[1] or found[2] or found[3], line.start)
    elif line.text[2:3].islower() or kind not in ("N", "O", "C", "D"):
        contents.comments.append(line.text[1:].strip())
    elif kind == "N" and contents.name is None:
        contents.name = text or None
    elif kind == "O" and contents.author is None:
        contents.author = text or None
    else:
        contents.comments.append(line.text[2:].removeprefix(" "))


def _runs(contents: Contents, start: int) -> tuple[str, bool]:
    """The text from `start` to the closing "!", with comment lines blanked, and whether there is one."""
    text = contents.source.text
    end = text.find("!", start)
    if "#" in text[start : end if end >= 0 else None]:
        end = next((found.start() for found in _COMMENT_OR_END.finditer(text, start) if found[0] == "!"), -1)

    def take(comment: re.Match[str]) -> str:
        _read_comment(contents, Line(start + comment.start(), comment[0].strip()))
        return " " * len(comment[0])

    runs = text[start : end if end >= 0 else None]
    if "#" in runs:
        runs = _COMMENT_LINE.sub(take, runs)
    # Words after a blank line are someone's message, and a "!" among them closes nothing.
    words = re.search(r"\n[ \t]*\n\s*+([^\n$]+)[^$]*\Z", runs[-2000:])
    if words and is_prose(words[1]):
        cut = len(runs) - len(words.string) + words.start(1)
        contents.source.pass_over(Line(start + cut, words[1]))
        return runs[:cut], False
    return runs, end >= 0
