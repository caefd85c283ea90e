"""Writing whole numbers of any size. Python's own `str` refuses those of over 4,300 digits."""

from decimal import Decimal

from lifecomb.counts import MOST_DIGITS
from lifecomb.notices import notify

_TOO_LONG_TO_READ = 10**MOST_DIGITS


def in_full(number: int) -> str:
    return str(Decimal(number))


def notify_of_long(*numbers: int) -> None:
    """For the numbers that a file is about to hold."""
    if any(abs(number) >= _TOO_LONG_TO_READ for number in numbers):
        notify(f"The file has a number of more than {MOST_DIGITS:,} digits, so Lifecomb will not read it back.")
