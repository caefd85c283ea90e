"""What some soups came to. Tallies add up to the same whole however the soups were shared out."""

import operator
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lifecomb.analysis.soups import Recipe
from lifecomb.errors import LifeError
from lifecomb.rules import Rule

USUAL_GENERATIONS = 60_000
SPARE_CELLS = 6000
_HIGHEST_CUT_OFF = 100_000_000

EXAMPLES = 5
LONGEST_LIVED = 10
CONTENDERS = 15
"""Lifespans here may be a few generations out, so more are kept than are shown."""


class Plan(NamedTuple):
    """A kind of soup, and when to give up on one."""

    recipe: Recipe
    max_generations: int
    max_cells: int

    @classmethod
    def of(
        cls,
        rule: Rule | str | None = None,
        size: int = 16,
        density: float = 0.5,
        symmetry: str = "C1",
        max_generations: int = USUAL_GENERATIONS,
        max_cells: int | None = None,
    ) -> "Plan":
        recipe = Recipe.of(rule, size, density, symmetry)
        max_cells = SPARE_CELLS + recipe.size**2 if max_cells is None else max_cells
        for name, limit in (("generations", max_generations), ("cells", max_cells)):
            if not 1 <= operator.index(limit) <= _HIGHEST_CUT_OFF:
                raise LifeError(f"a soup must be cut off at 1 to {_HIGHEST_CUT_OFF:,} {name}, not {limit}")
        return cls(recipe, operator.index(max_generations), operator.index(max_cells))

    def as_json(self) -> dict[str, Any]:
        """The arguments of `of`."""
        recipe = self.recipe
        return {
            "rule": str(recipe.rule),
            "size": recipe.size,
            "density": recipe.density,
            "symmetry": recipe.symmetry,
            "max_generations": self.max_generations,
            "max_cells": self.max_cells,
        }


class SoupId(NamedTuple):
    seed: str
    index: int  # type: ignore[assignment]


@dataclass
class Tally:
    soups: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    cut_off: Counter[str] = field(default_factory=Counter)
    """How many soups "exploded", and how many were "unsettled"."""
    examples: dict[str, list[SoupId]] = field(default_factory=dict)
    """The first soups for each apgcode, and for each way of being cut off."""
    contenders: list[tuple[int, SoupId]] = field(default_factory=list)
    """The longest lifespans."""

    def note_examples(self, key: str, soups: Iterable[SoupId]) -> None:
        self.examples[key] = sorted({*self.examples.get(key, ()), *soups})[:EXAMPLES]

    def note_lifespans(self, lives: Iterable[tuple[int, SoupId]]) -> None:
        self.contenders = sorted([*self.contenders, *lives], key=lambda life: (-life[0], life[1]))[:CONTENDERS]

    def add(self, other: "Tally") -> None:
        self.soups += other.soups
        self.counts.update(other.counts)
        self.cut_off.update(other.cut_off)
        for key, soups in other.examples.items():
            self.note_examples(key, soups)
        self.note_lifespans(other.contenders)
