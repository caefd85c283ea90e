"""Undoing what forums, chats and mail do to a pattern. No character moves, so errors can still point."""

import re
from collections.abc import Iterable, Iterator

_BLOCKS = [
    re.compile(block, re.IGNORECASE | re.DOTALL)
    for block in (
        r"(?:`{3,}+|~{3,}+)(?:[ ]*(?![box]+\s)[a-z][a-z0-9+-]*+[ ]*(?=\n))?(.*?)(?:`{3}|~{3}|\Z)",
        r"\[code(?:=[^\]\n]{0,40})?\](.*?)(?:\[/code\]|\Z)",
        r"<(?:pre|code|textarea)\b[^>\n]{0,200}>(.*?)(?:</(?:pre|code|textarea)>|\Z)",
        r"`([^`]+)`",
        r"(?<![^\s])\*{1,3}+(?=[xbo\d][^*!]*+!\*)([^*]++)\*",
        r"\A\s*+(?:\"{3}|'{3}|[\"'“‘])([^\"'“”‘’]+)(?:\"{3}|'{3}|[\"'”’])\s*\Z",
    )
]
_MOST_BLOCKS = 20
# In "where `O` is alive", the code is a word of the sentence and not the pattern.
_MORE_THAN_A_WORD = re.compile(r"[\w.*]\$|\w!|\d_|\n|\d[, ]++-?\d|\S[.O*]{2}|\do")
_COMMENT = r"^[ \t]*+(?:#[A-Za-z]|!).*"
_MARKUP = re.compile(
    rf"(?P<comment>{_COMMENT})|(?P<line_break><br ?/?> *\n?)|\\(?=[*$!#_.])|&nbsp;|`"
    r"|\[/?(?:code|quote|pre|tt)(?:=[^\]\n]{0,80})?\]|</?(?:pre|code|p|div|span)\b[^>\n]{0,200}>|code: +select all",
    re.IGNORECASE | re.MULTILINE,
)
_SPELLED_BREAK = re.compile(r"(?:\\r)?\\n|<br ?/?>", re.IGNORECASE)
_QUOTING = re.compile(r"^(?:[ \t]*+>)+", re.MULTILINE)
_OWN_HEADER = re.compile(r"^[ \t]*+(?:x *= *\d|#Life|\[M2\])", re.IGNORECASE | re.MULTILINE)

# For a text on one line: what its comments start with, and what its cells are made of.
_ONE_LINE = [
    (r"(?i)#Life +1\.06", r" (?=#)", r"[-+]?\d+"),
    (r"(?i)#Life +1\.05", r" (?=#|[.*]+(?: |$))", r"[.*]+"),
    (r"(?i)\[M2\]", r" (?=#)", r"[.*$]+|\d+"),
    (r"!", r" (?=!)", r"[.O*]*"),
    (r"#(?!.*[xX] *= *\d)", r" (?=#)", r"[\dbo$]*[bo$!]"),
]


def candidates(text: str) -> Iterator[str]:
    """The text with all but one code block blanked, for each block, and then the whole of it."""
    if ">" in text:
        text = _QUOTING.sub(lambda found: " " * len(found[0]), text)
    if _has_any(text, [*"`~[<\"'“‘", "!*"]):
        header = _OWN_HEADER.search(text)
        for block in _BLOCKS:
            for found, _ in zip(block.finditer(text), range(_MOST_BLOCKS), strict=False):
                start, stop = found.span(1)
                if not _MORE_THAN_A_WORD.search(text, start, stop):
                    continue
                opening_line = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
                if not re.match(_COMMENT, opening_line) and not (header and header.start() < found.start()):
                    yield _cleaned(" " * start + text[start:stop])
    yield _cleaned(text)


def _has_any(text: str, marks: Iterable[str]) -> bool:
    """A quick look that spares most files the slow ones. The bracket that opens a macrocell file is no markup."""
    return any(text.find(mark, text.startswith("[M2]")) >= 0 for mark in marks)


def _cleaned(text: str) -> str:
    if "\n" not in text.strip():
        text = _with_line_breaks(_SPELLED_BREAK.sub(lambda found: "\n".rjust(len(found[0])), text))
    if _has_any(text, "<\\&`[:"):
        text = _MARKUP.sub(_blanked, text)
    return text


def _blanked(found: re.Match[str]) -> str:
    if found["comment"]:
        return re.sub(r"(?i)(?:<br ?/?>|\[/code\])(?= *$)", lambda end: " " * len(end[0]), found[0])
    return " " * (len(found[0]) - 1) + ("\n" if found["line_break"] else " ")


def _with_line_breaks(text: str) -> str:
    """A file whose line breaks all became spaces, with those after its comments put back."""
    line = text.strip()
    for start, comment_break, cells in _ONE_LINE:
        if "\n" not in line and re.match(start, line):
            words = line.split(" ")
            first = len(words)
            while first > 1 and re.fullmatch(cells, words[first - 1]):
                first -= 1
            if re.fullmatch("#[RG]", words[first - 1]):
                first += 1
            restored = " ".join(words[:first]) + "\n" + " ".join(words[first:])
            return " " * (len(text) - len(text.lstrip())) + re.sub(comment_break, "\n", restored)
    return text
