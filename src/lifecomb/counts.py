"""Counts as people write them."""

import re

from lifecomb.errors import LifeError, quoted

MOST_DIGITS = 1000


def count_of(text: str, things: str = "generations") -> int:
    """A number of things, written as 1000, 1,000, 1_000, 1e3, 2.5e6 or 2^10."""
    written = text.strip().lower()
    if re.fullmatch(r"\d{1,3}(?:[, ]\d{3})+|\d+(?:_\d+)*", written, re.ASCII) and len(written) <= MOST_DIGITS:
        return int(re.sub(r"\D", "", written))
    if found := re.fullmatch(r"(\d{1,9})(?:\^|\*\*)(\d{1,4})", written, re.ASCII):
        power: int = int(found[1]) ** int(found[2])
        if power < 10**MOST_DIGITS:
            return power
    found = re.fullmatch(r"(\d{1,9})(?:\.(\d{1,9}))?e\+?(\d{1,3})", written, re.ASCII)
    if found and (zeros := int(found[3]) - len(found[2] or "")) >= 0:
        return int(found[1] + (found[2] or "") + "0" * zeros)
    raise LifeError(
        f"{quoted(text)} is not a number of {things}; write a whole number of up to "
        f"{MOST_DIGITS:,} digits, such as 1000, 1e6 or 2^20"
    )
