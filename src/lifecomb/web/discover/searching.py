"""A small soup search. This runs in a worker."""

import time
from contextlib import suppress
from typing import NamedTuple

from django.utils.translation import gettext

import lifecomb as life
from lifecomb import formats
from lifecomb.analysis.search import counting
from lifecomb.analysis.search.tally import Plan, Tally
from lifecomb.limits import Budget
from lifecomb.web.discover import wording
from lifecomb.web.play import figures
from lifecomb.web.play.links import link_to

MOST_SOUPS = 3000
SECONDS = 3
LARGEST_SOUP = 32
GENERATIONS = 20_000
CELLS = 2500

_MOST_FINDS = 100
_MOST_LIVES = 3


class Find(NamedTuple):
    picture: str
    name: str
    facts: str
    link: str
    soup_link: str | None


class Findings(NamedTuple):
    soups: int
    objects: int
    kinds: int
    cut_off: int
    finds: list[Find]
    """The rarest first."""
    long_lived: list[Find]


def searched(plan: Plan, seed: str) -> Findings:
    counting.prepare(plan)
    tally, deadline = Tally(), time.monotonic() + SECONDS
    with suppress(life.LimitExceeded):
        while tally.soups < MOST_SOUPS and (left := deadline - time.monotonic()) > 0:
            # The batch that runs out of time is lost, so each is small beside what is already done.
            batch = range(tally.soups, min(MOST_SOUPS, tally.soups + 1 + tally.soups // 4))
            tally.add(counting.tally_of(plan, seed, batch, left))
    del tally.contenders[_MOST_LIVES:]
    census = life.Census(plan, tally, {seed: tally.soups})
    rarest = list(census.counts)[::-1][:_MOST_FINDS]
    return Findings(
        census.soups,
        sum(census.counts.values()),
        len(census.counts),
        sum(census.cut_off.values()),
        [_object(census, code) for code in rarest],
        [_long_lived(census, generations, index, seed) for generations, (_, index) in census.longest_lived],
    )


def _object(census: life.Census, code: str) -> Find:
    pattern, name = formats.parse(code, census.rule.unbounded, Budget()), wording.label(code, census.rule)
    seed, index = census.examples[code][0]
    found = (gettext("Found: %(count)s") % {"count": wording.number(census.counts[code])}).replace(" ", "\u00a0")
    facts = f"{wording.kind_of(code)} · {found}" if code in census.names else found
    soup_link = link_to(census.soup(seed, index), _soup_name(index))
    return Find(figures.thumbnail(pattern, ruled=True), name, facts, link_to(pattern, name), soup_link)


def _long_lived(census: life.Census, generations: int, index: int, seed: str) -> Find:
    soup, name = census.soup(seed, index), _soup_name(index)
    return Find(figures.thumbnail(soup), name, wording.generations(generations), link_to(soup, name), None)


def _soup_name(index: int) -> str:
    return gettext("Soup %(number)s") % {"number": index}
