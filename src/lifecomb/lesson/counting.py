"""A rule as a pupil applies it: what to count, what each count leads to, and an example of each."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, groupby
from typing import Literal, NamedTuple

from lifecomb.grid import Cell
from lifecomb.lesson.words import Words
from lifecomb.rules import Rule
from lifecomb.rules.neighbourhoods import HEXAGONAL, MOORE

Way = Literal["count", "sum", "arrangement"]
Outcome = Literal["survival", "isolation", "overcrowding", "death", "birth", "empty"]

NEAR_WEIGHT = 10
"""HexLife's weights are whole numbers, which pupils see as tenths."""

_STAR = ((2, 1), (-2, -1), (1, 2), (-1, -2), (1, -1), (-1, 1))
_PICTURED: tuple[Outcome, ...] = ("survival", "isolation", "overcrowding", "birth")


class Example(NamedTuple):
    """What happens to cell (0, 0) among these white counters."""

    outcome: Outcome
    white: frozenset[Cell]
    title: str
    text: str


@lru_cache(maxsize=64)
def way_of(rule: Rule) -> Way:
    """Life's relatives count neighbours and HexLife's add them up. Under other rules, no one number tells a pupil."""
    weights = dict(zip(rule.law.offsets, rule.law.weights, strict=True))
    if weights.keys() <= set(MOORE) and set(weights.values()) == {1}:
        return "count"
    far = weights.get(_STAR[0], 0)
    is_star = far > 0 and weights == dict.fromkeys(HEXAGONAL, NEAR_WEIGHT) | dict.fromkeys(_STAR, far)
    return "sum" if is_star else "arrangement"


def outcome_of(rule: Rule, alive: bool, total: int) -> Outcome:
    if rule.law.next_state(alive, total):
        return "survival" if alive else "birth"
    if not alive:
        return "empty"
    safe = _living_totals(rule, alive=True) if way_of(rule) != "arrangement" else []
    return "isolation" if safe and total < safe[0] else "overcrowding" if safe and total > safe[-1] else "death"


def amount(rule: Rule, total: int, say: Words) -> str:
    if way_of(rule) != "sum":
        return str(total)
    return say("number.tenths", whole=total // NEAR_WEIGHT, tenths=total % NEAR_WEIGHT)


def what_to_count(rule: Rule, say: Words) -> str:
    if way_of(rule) == "sum":
        return say("rule.adding", far=amount(rule, rule.law.weights[rule.law.offsets.index(_STAR[0])], say))
    return say("rule.counting_moore" if len(rule.law.offsets) == len(MOORE) else "rule.counting_sides")


def examples(rule: Rule, say: Words) -> list[Example]:
    """The rule in pictures, for one that counts or adds. An outcome that the rule never has is left out."""
    safe, fertile = _living_totals(rule, alive=True), _living_totals(rule, alive=False)
    blanks = {
        "safe": _listed(rule, safe, say),
        "fertile": _listed(rule, fertile, say),
        "least": amount(rule, min(safe, default=0), say),
        "most": amount(rule, max(safe, default=0), say),
    }
    found = _simplest_cases(rule)
    # Where the safe numbers have gaps, or there are none, "too few" and "too many" are not the whole story.
    shown: Iterable[Outcome] = ("survival", "death", "birth") if "death" in found else _PICTURED
    return [
        Example(outcome, found[outcome], say(f"outcome.{outcome}"), say(f"rule.{way_of(rule)}_{outcome}", **blanks))
        for outcome in shown
        if outcome in found
    ]


@lru_cache(maxsize=64)
def _simplest_cases(rule: Rule) -> dict[Outcome, frozenset[Cell]]:
    found: dict[Outcome, frozenset[Cell]] = {}
    for around, total in _surroundings(rule):
        found.setdefault(outcome_of(rule, True, total), around | {(0, 0)})
        found.setdefault(outcome_of(rule, False, total), around)
    return found


def _surroundings(rule: Rule) -> Iterator[tuple[frozenset[Cell], int]]:
    """The fewest neighbours first, but none at all last, since that makes a poor picture."""
    places = sorted(zip(rule.law.offsets, rule.law.weights, strict=True))
    places = places[::3] + places[2::3] + places[1::3]
    for size in [*range(1, len(places) + 1), 0]:
        for chosen in combinations(places, size):
            yield frozenset(cell for cell, _ in chosen), sum(weight for _, weight in chosen)


@lru_cache(maxsize=64)
def _living_totals(rule: Rule, *, alive: bool) -> list[int]:
    return [total for total, lives in enumerate(rule.law.table[alive]) if lives]


def _listed(rule: Rule, totals: list[int], say: Words) -> str:
    if len(totals) == 1:
        return say("number.exactly", amount=amount(rule, totals[0], say))
    parts = [str(total) for total in totals]
    if way_of(rule) == "sum":
        runs = ([total for _, total in run] for _, run in groupby(enumerate(totals), lambda pair: pair[1] - pair[0]))
        parts = [say("number.range", low=amount(rule, run[0], say), high=amount(rule, run[-1], say)) for run in runs]
    return say("number.either", some=", ".join(parts[:-1]), last=parts[-1]) if len(parts) > 1 else "".join(parts)
