"""Driving an engine to a generation, within limits."""

import operator

from lifecomb.engine import Engine
from lifecomb.errors import LifeError
from lifecomb.limits import Budget


def advance(engine: Engine, generations: int, budget: Budget) -> None:
    generations = operator.index(generations)
    if generations < 0:
        raise LifeError("a pattern cannot be run backward: the number of generations must be 0 or more")
    start, most_cells = engine.elapsed, budget.limits.cells
    while (done := engine.elapsed - start) < generations:
        engine.stride(generations - done, budget)
        area = engine.area
        if budget.limits_trees if area is None else most_cells is not None and area > most_cells:
            budget.check_cells(engine.population)
        budget.report(engine.elapsed - start, generations)
