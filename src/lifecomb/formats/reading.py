"""Reading a pattern from text or bytes, whose format is told by content alone."""

from pathlib import Path
from typing import BinaryIO

from lifecomb.core import Pattern
from lifecomb.errors import quoted
from lifecomb.files import PathLike
from lifecomb.formats import apgcode, decoding, lif, macrocell, mcell, plaintext, rle, rle_header, table, unwrapping
from lifecomb.formats.source import Source
from lifecomb.limits import Budget, Limits, Progress
from lifecomb.rules import Rule, as_rule

# From the surest sign to the vaguest. RLE comes twice, because it may have a header or none.
_READERS = [
    (macrocell.recognises, macrocell.read),
    (mcell.recognises, mcell.read),
    (rle_header.stands_alone, rle.read),
    (lif.recognises, lif.read),
    (apgcode.recognises, apgcode.read),
    (rle.recognises, rle.read),
    (table.recognises, table.read),
    (plaintext.recognises, plaintext.read),
]


def read(
    path: PathLike,
    rule: Rule | str | None = None,
    *,
    limits: Limits | None = None,
    progress: Progress | None = None,
) -> Pattern:
    """The pattern in a file of any format, gzipped or not. `rule` overrides the file's own."""
    with Path(path).open("rb") as stream:
        return read_stream(stream, rule, Budget(limits, progress))


def read_stream(stream: BinaryIO, rule: Rule | str | None, budget: Budget) -> Pattern:
    return parse(decoding.read_all(stream, budget), rule, budget)


def parse(data: str | bytes, rule: Rule | str | None, budget: Budget) -> Pattern:
    override = None if rule is None else as_rule(rule)
    decoding.check_size(len(data), budget)
    original = decoding.tidy(data if isinstance(data, str) else decoding.decode(data, budget))
    for text in unwrapping.candidates(original):
        source = Source(text, original, budget, override)
        for recognises, read_contents in _READERS:
            budget.check_time()
            if recognises(source):
                return read_contents(source).to_pattern()

    source = Source(original, original, budget, override)
    first = next((line for line in source.filled_lines() if line.text[0] not in "#!"), None)
    if first is None:
        raise source.error(0, "there are only comments, and no cells" if original.strip() else "the text is empty")
    kind = "binary data" if "\0" in original else quoted(first.text)
    raise source.error(
        first.start,
        f"{kind} is not a pattern in RLE, plaintext, Life 1.05 or 1.06, macrocell, apgcode or a table",
    )
