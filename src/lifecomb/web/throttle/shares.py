"""Limits that one server keeps in memory: how many places a visitor may hold at once, and how fast they may ask.

A visitor is an account, or else a browser, known by its cookie. Anyone can throw a cookie away, so their address has
a limit too. That one is wider, because a class shares it.
"""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest

from lifecomb.web.refusals import busy
from lifecomb.web.throttle.rates import PUPILS, address_of, too_often


def visitor_of(request: HttpRequest) -> str:
    if request.user.is_authenticated:
        return f"user {request.user.pk}"
    return f"browser {request.META.get('CSRF_COOKIE')} at {address_of(request)}"


def _shares(request: HttpRequest, visitor: float, address: float) -> dict[str, float]:
    return {visitor_of(request): visitor, f"address {address_of(request)}": address}


class FairShare:
    """A visitor may hold `each` places at once, and an address `together`."""

    def __init__(self, *, each: int, together: int) -> None:
        self._each, self._together = each, together
        self._held: Counter[str] = Counter()
        self._lock = threading.Lock()

    @contextmanager
    def place(self, request: HttpRequest) -> Iterator[None]:
        """Hold one, or raise Busy."""
        shares = _shares(request, self._each, self._together)
        with self._lock:
            if any(self._held[who] >= most for who, most in shares.items()):
                raise busy()
            self._held += Counter(shares.keys())
        try:
            yield
        finally:
            with self._lock:
                self._held -= Counter(shares.keys())


class Pace:
    """A throttle for what is asked many times a second, and so is not worth a write to the database."""

    def __init__(self, *, each: int, seconds: float) -> None:
        self._each, self._seconds = each, seconds
        self._counts: Counter[str] = Counter()
        self._until = 0.0
        self._lock = threading.Lock()

    def spend(self, request: HttpRequest) -> None:
        """Count one use, or raise Throttled and count nothing."""
        each = self._each * settings.THROTTLE_SCALE
        shares, now = _shares(request, each, each * PUPILS), time.monotonic()
        with self._lock:
            if now >= self._until:
                self._counts, self._until = Counter(), now + self._seconds
            if any(self._counts[who] >= most for who, most in shares.items()):
                raise too_often(timedelta(seconds=self._until - now))
            self._counts.update(shares.keys())
