"""Splitting a group into objects, as Catagolue does.

Live cells that count each other as neighbours, in one generation or from one to the next, form an
island. An island holds all that keeps its cells alive and all that kills them, so alone it can go
wrong in one way only: by a birth that other islands had been smothering. The objects are the
finest grouping of islands in which no such birth happens. So a pulsar is one object, and two
blocks side by side are two.
"""

from collections.abc import Sequence

from lifecomb.analysis.shapes import Partition, Shape, grouped_by, influence, paced
from lifecomb.engine.reference import on_the_board
from lifecomb.grid import Cell
from lifecomb.limits import Budget
from lifecomb.rules import Law, Rule

Spot = dict[int, int]
"""A dead cell that stays dead between islands, as the weight that each of them gives it."""

_MOST_TRIES = 2000


def separated(phases: Sequence[Shape], move: Cell | None, rule: Rule, budget: Budget) -> list[Shape]:
    """The first of the phases, object by object. With a `move`, the last phase is the first one moved."""
    islands = _islands(phases, move, rule, budget)
    members = set(islands[0].values())
    if len(members) == 1:
        return [phases[0]]
    partition = _finest(_spots(islands, rule, budget), list(islands[0].values()), rule.law, budget)
    parts = grouped_by(lambda cell: partition.leader(islands[0][cell]), paced(phases[0], budget))
    return [frozenset(part) for part in parts]


def _islands(phases: Sequence[Shape], move: Cell | None, rule: Rule, budget: Budget) -> list[dict[Cell, int]]:
    """For each phase, the island of each cell."""
    wrap, offsets = rule.grid.wrapped, [(-dx, -dy) for dx, dy in influence(rule.law)]
    partition, count = Partition[int](), 0
    labels: list[dict[Cell, int]] = [{}]
    for phase in phases:
        budget.check_time()
        before, now = labels[-1], {cell: count + index for index, cell in enumerate(paced(phase, budget))}
        count += len(phase)
        for (x, y), label in now.items():
            around = [wrap(x + dx, y + dy) for dx, dy in offsets]
            for other in {*map(before.get, around), *map(now.get, around)}:
                if other is not None:
                    partition.join(other, label)
            budget.check_time()
        labels.append(now)
    if move:
        for (x, y), label in paced(labels[1].items(), budget):
            partition.join(label, labels[-1][wrap(x + move[0], y + move[1])])
    return [{cell: partition.leader(label) for cell, label in paced(phase.items(), budget)} for phase in labels[1:]]


def _spots(islands: list[dict[Cell, int]], rule: Rule, budget: Budget) -> list[Spot]:
    wrap, neighbours = rule.grid.wrapped, list(zip(rule.law.offsets, rule.law.weights, strict=True))
    found = set()
    for phase in islands[:-1]:
        spots: dict[Cell, Spot] = {}
        for (x, y), island in phase.items():
            for (dx, dy), weight in neighbours:
                spot = spots.setdefault(wrap(x - dx, y - dy), {})
                spot[island] = spot.get(island, 0) + weight
            budget.check_time()
        found |= {
            tuple(sorted(spot.items()))
            for cell, spot in paced(spots.items(), budget)
            if len(spot) > 1 and on_the_board(cell, rule.grid)
        }
    return [dict(spot) for spot in sorted(found)]


def _finest(spots: list[Spot], members: list[int], law: Law, budget: Budget) -> Partition[int]:
    """Where a birth could be smothered by any of several islands, each is tried, up to a point."""

    def fineness(partition: Partition[int]) -> tuple[int, list[int]]:
        sizes = sorted(map(len, partition.grouped(members)), reverse=True)
        return len(sizes), sizes

    waiting, finished, tries = [Partition[int]()], list[Partition[int]](), 0
    while waiting and not (finished and tries > _MOST_TRIES):
        budget.check_time()
        partition, tries = waiting.pop(), tries + 1
        choice = _join_the_forced(partition, spots, law)
        if choice is None:
            finished.append(partition)
            continue
        for helper in choice[1]:
            waiting.append(partition.copy())
            waiting[-1].join(choice[0], helper)
    return max(finished, key=fineness)


def _join_the_forced(partition: Partition[int], spots: list[Spot], law: Law) -> tuple[int, list[int]] | None:
    """Joins each part to any that alone can smother its birth. Gives a part that has a choice, and its choices."""
    while True:
        choice, joined = None, False
        for spot in spots:
            totals: Spot = {}
            for island, weight in spot.items():
                part = partition.leader(island)
                totals[part] = totals.get(part, 0) + weight
            needy = next((part for part, total in totals.items() if law.next_state(0, total)), None)
            if needy is not None and len(totals) == 2:
                partition.join(*totals)
                joined = True
            elif needy is not None:
                choice = needy, [part for part in totals if part != needy]
        if not joined:
            return choice
