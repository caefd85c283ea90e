"""Writing macrocell: gather cells into leaves of 8×8, then squares into squares, until one is left."""

from collections.abc import Iterator

import numpy as np

from lifecomb.cells.words import distinct_places
from lifecomb.core import Pattern
from lifecomb.formats.macrocell import LEAF_LEVEL
from lifecomb.formats.metadata import lettered_comments, notify_if_golly_differs
from lifecomb.limits import Budget

_ROWS = [f"{row:08b}"[::-1].rstrip("0").translate(str.maketrans("01", ".*")) for row in range(256)]


def macrocell_chunks(pattern: Pattern, budget: Budget) -> Iterator[str]:
    notify_if_golly_differs(pattern)
    yield f"[M2] (lifecomb)\n#R {pattern.rule}\n"
    if pattern.generation:
        yield f"#G {pattern.generation}\n"
    yield from lettered_comments(pattern)
    cells = pattern._cells
    if not cells:
        return

    # Squares are numbered from (left, top), which may be huge. The format's rows start at y = 1.
    left, top = cells.origin[0] // 8, (cells.origin[1] - 1) // 8
    rows, columns, words = cells.aligned((8 * left, 8 * top + 1))
    busy = np.flatnonzero(words.view(np.uint8))
    budget.check_memory(100 * len(busy), "writing the tree")
    ys, xs, square = distinct_places(rows[busy >> 3] >> 3, columns[busy >> 3] * 8 + (busy & 7))
    leaves = np.zeros((len(ys), 8), np.uint8)
    np.bitwise_or.at(leaves, (square, rows[busy >> 3] & 7), words.view(np.uint8)[busy])
    distinct, numbers = np.unique(leaves.view(np.uint64)[:, 0], return_inverse=True)
    for leaf in distinct.view(np.uint8).reshape(-1, 8).tolist():
        yield "$".join(_ROWS[row] for row in leaf).rstrip("$") + "$\n"

    written, numbers, level, is_root = len(distinct), numbers + 1, LEAF_LEVEL, False
    while not is_root:
        level += 1
        # The root is centred on the origin, where every other square has a corner on it.
        is_root = min(left, top) >= -1 and max(left + int(xs.max()), top + int(ys.max())) <= 0
        if is_root:
            left, top = left + 1, top + 1
        xs, ys, left, top = xs + left % 2, ys + top % 2, left // 2, top // 2
        quadrants = (ys & 1) * 2 + (xs & 1)
        ys, xs, square = distinct_places(ys >> 1, xs >> 1)
        children = np.zeros((len(ys), 4), np.int64)
        children[square, quadrants] = numbers
        branches, numbers = np.unique(children, axis=0, return_inverse=True)
        yield "".join(f"{level} {nw} {ne} {sw} {se}\n" for nw, ne, sw, se in branches.tolist())
        numbers, written = numbers.ravel() + written + 1, written + len(branches)
        budget.check_time()
