"""Showing that a gun or a puffer goes on for ever.

Seen once a period, such a pattern is a few nodes (the engine, the debris at the start, the leading
glider), each with its own move, and streams that lengthen between them. Take each snapshot, XOR
the one before it shifted by a node's move, and that node is gone, with its streams cut down to
their other ends. Do so for every node and nothing is left. So growth is regular exactly when some
list of moves cancels every cell, and the top left cell of what is left gives the next move away.

That shows only the past. The future follows once every node has left behind, by more than a
period's light cone, everything that it is not joined to, and crossing streams have been through
all their phases. From then on nothing can happen anywhere that has not happened already. So the
cells must cancel in every period until that horizon, which is how a gun that is aimed at a distant
block is told from one that is not.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations, count
from math import ceil, hypot, lcm

from lifecomb.analysis.ash import counted, ranked
from lifecomb.analysis.courses import Course
from lifecomb.analysis.history import History, least_period
from lifecomb.analysis.shapes import moved
from lifecomb.analysis.survey import surveyed
from lifecomb.analysis.verdict import Fate
from lifecomb.cells import Cells
from lifecomb.cells.algebra import symmetric_difference
from lifecomb.cells.words import lowest_bit
from lifecomb.grid import Cell

_MOST_NODES = 12
_LONGEST_EMITTED_PERIOD = 64
_MOST_EFFORT = 200_000


class _Canceller:
    """Takes a snapshot each period, and gives what the moves leave of it, once it has had enough of them."""

    def __init__(self, moves: list[Cell], history: History) -> None:
        self._moves = moves
        self._budget = history.budget
        self._before: list[Cells] = []

    def left_of(self, cells: Cells) -> Cells | None:
        for stage, move in enumerate(self._moves):
            if stage == len(self._before):
                self._before.append(cells)
                return None
            self._budget.check_memory(400 * len(cells.words), "checking the growth")
            self._before[stage], cells = cells, symmetric_difference(cells, self._before[stage].shifted(*move))
            self._budget.check_time()
        return cells


class Growth:
    """The guess that from `start` on the pattern grows regularly, with a period that divides `stride`."""

    def __init__(self, history: History, start: int, stride: int) -> None:
        self._history = history
        self._start = start
        self._stride = stride
        self._moves: list[Cell] = []
        self.broke_at = start
        """If the guess is wrong, no guess is worth making before this generation."""

    def fate(self) -> Fate | None:
        if not self._find_moves() or (regular := self._follow_to_horizon()) is None:
            return None
        history = self._history
        fails = max(regular - self._stride, history.last_landing - 1)
        generation = history.first(lambda start: not self._left(self._moves, start), fails, regular)
        return Fate(history.rule, "grows", generation, history.at(generation).population, *self._engine_and_output())

    def _find_moves(self) -> bool:
        grid, furthest = self._history.rule.grid, self._history.rule.law.reach * self._stride
        snapshots: list[Cells] = []
        while len(self._moves) <= _MOST_NODES:
            while len(snapshots) < len(self._moves) + 3:
                snapshots.append(self._history.at(self._start + len(snapshots) * self._stride, keep=not snapshots))
            left = list(map(_Canceller(self._moves, self._history).left_of, snapshots))[-3:]
            if not any(left):
                return len(self._moves) > 1
            leads = [_first_cell(cells) for cells in left if cells]
            if len(leads) < 3:
                return False
            (x0, y0), (x1, y1), (x2, y2) = leads
            dx, dy = move = x1 - x0, y1 - y0
            impossible = max(abs(dx), abs(dy)) > furthest or (dx and grid.width) or (dy and grid.height)
            if move != (x2 - x1, y2 - y1) or move in self._moves or impossible:
                return False
            self._moves.append(move)
        return False

    def _follow_to_horizon(self) -> int | None:
        """The first of the snapshots from which they all cancel, if they do so for long enough."""
        history, stride = self._history, self._stride
        # The slowest nodes hold the most debris, which every move before their own would double.
        self._moves.sort(key=lambda move: hypot(*move))
        canceller, window = _Canceller(self._moves, history), len(self._moves) * stride
        regular = history.last_landing + (self._start - history.last_landing) % stride
        horizon, population = None, 0
        for generation in count(regular, stride):
            cells = history.at(generation)
            left = canceller.left_of(cells)
            if left and generation - window >= self._start:
                self.broke_at = generation
                return None
            if left:
                regular, horizon = generation - window + stride, None
            elif left is not None and cells.bounds:
                size = hypot(cells.bounds.width, cells.bounds.height) + 3 * history.rule.law.reach * stride
                horizon = horizon or generation + stride * _periods_to_part(self._moves, size)
                if generation >= max(horizon, self._start + window):
                    break
            population = cells.population
        return regular if cells.population > population else None

    def _left(self, moves: list[Cell], start: int) -> Cells:
        canceller = _Canceller(moves, self._history)
        rests = (canceller.left_of(self._history.at(generation)) for generation in count(start, self._stride))
        return next(left for left in rests if left is not None)

    def _engine_and_output(self) -> tuple[int, Cell | None, dict[str, int], dict[str, int]]:
        """The period and the move of what makes the streams, no objects, and what is added in that period."""
        now, later = (self._survey(self._start + periods * self._stride) for periods in (0, 1))
        busy, busy_later = ({each.cells for each in courses if not each.cycle} for courses in (now, later))
        engines = [move for move in self._moves if any(moved(cells, *move) in busy_later for cells in busy)]
        period = lcm(*map(self._period_of, engines or self._moves))
        laps = self._stride // period
        move = (engines[0][0] // laps, engines[0][1] // laps) if len(engines) == 1 else None

        added = Counter(counted(later, self._history.budget))
        added.subtract(counted(now, self._history.budget))
        all_told = sum(map(len, busy)) == sum(map(len, busy_later))
        if not all_told or any(number < 0 or number % laps for number in added.values()):
            return period, move, {}, {}
        return period, move, {}, ranked({code: number // laps for code, number in added.items() if number})

    def _survey(self, generation: int) -> list[Course]:
        def patience(horizon: int, restless: int) -> bool:
            return horizon <= _LONGEST_EMITTED_PERIOD and horizon * restless <= _MOST_EFFORT

        history = self._history
        return surveyed(history.at(generation), history.rule, patience, history.budget).courses

    def _period_of(self, move: Cell) -> int:
        """The least period of one node, seen with the others cancelled."""
        others = [other for other in self._moves if other != move]
        alone = self._left(others, self._start)

        def repeats(period: int) -> bool:
            (dx, part_x), (dy, part_y) = (divmod(distance * period, self._stride) for distance in move)
            return not part_x and not part_y and self._left(others, self._start + period) == alone.shifted(dx, dy)

        return least_period(self._stride, repeats, self._history.budget)


def _first_cell(cells: Cells) -> Cell:
    return cells.origin[0] + 64 * int(cells.columns[0]) + lowest_bit(int(cells.words[0])), cells.origin[1]


def _periods_to_part(moves: list[Cell], size: float) -> int:
    """How long until nodes that start within `size` of any stream have left it, and crossings have all repeated."""
    streams = list(combinations(moves, 2))
    slowest, phases = min(hypot(*_between(*stream)) for stream in streams), 1
    for start, end in streams:
        way = _between(start, end)
        for node in moves:
            to_node = _between(start, node)
            along = Fraction(to_node[0] * way[0] + to_node[1] * way[1], way[0] ** 2 + way[1] ** 2)
            if 0 < along < 1 and (aside := _cross(way, to_node)):
                slowest = min(slowest, abs(aside) / hypot(*way))
            elif 0 < along < 1:
                phases = max(phases, along.denominator)
    for (start, end), (other_start, other_end) in combinations(streams, 2):
        way, other_way, offset = _between(start, end), _between(other_start, other_end), _between(start, other_start)
        if turn := _cross(way, other_way):
            parts = [Fraction(_cross(offset, each), turn) for each in (way, other_way)]
            if all(0 <= part <= 1 for part in parts):
                phases = max(phases, lcm(*(part.denominator for part in parts)))
    return ceil(size / slowest) + phases + 1


def _between(start: Cell, end: Cell) -> Cell:
    return end[0] - start[0], end[1] - start[1]


def _cross(first: Cell, second: Cell) -> int:
    return first[0] * second[1] - first[1] * second[0]
