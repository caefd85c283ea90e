"""The loop around the tile kernel, compiled by Numba.

A tile sleeps unless it, or the near edge of a neighbour, changed in the last step: the same
surroundings would give the same result again. With four generations to a step, still lifes and
oscillators of period 2 and 4 cost nothing. A sleeping tile is alike in both copies of the cells,
so the copies can swap roles without it being touched.

Indices are in range because tile numbers stay below CAPACITY, each list holds a tile at most once
and has a spare place at its end, and the index always has empty slots.
"""

from lifecomb.engine.native.numba_tools import Pointer8, Pointer32, Pointer64, address_of, call, helper
from lifecomb.engine.tiles.layout import (
    BOTTOM,
    CAPACITY,
    CHANGED,
    DIRECTIONS,
    EAST_COLUMNS,
    ELAPSED,
    FULL,
    INDEX_MASK,
    LANES,
    LEFT,
    MARGIN,
    NOWHERE,
    PARITY,
    RIGHT,
    STEP,
    TILE,
    TILES,
    TOP,
    VECTORS,
    WAKES,
    WALLED,
    WEST_COLUMNS,
    WINDOW,
)


@helper
def _slot(index: Pointer32, mask: int, places: Pointer64, x: int, y: int) -> int:
    """Where the tile at (x, y) is in the index, or the empty slot where it would go."""
    mixed = (x * 0x2545F4914F6CDD1D + y) * 0x5851F42D4C957F2D
    slot = mixed >> 32 & mask
    while index[slot] != NOWHERE and (places[2 * index[slot]] != x or places[2 * index[slot] + 1] != y):
        slot = slot + 1 & mask
    return slot


@helper
def _link(registers: Pointer64, index: Pointer32, places: Pointer64, links: Pointer32, tile: int) -> None:
    """Enter a tile in the index, and introduce it to its neighbours."""
    x, y, mask = places[2 * tile], places[2 * tile + 1], registers[INDEX_MASK]
    index[_slot(index, mask, places, x, y)] = tile
    for way in range(8):
        neighbour = index[_slot(index, mask, places, x + DIRECTIONS[way][0], y + DIRECTIONS[way][1])]
        links[8 * tile + way] = neighbour
        links[8 * neighbour + 7 - way] = tile


@helper
def _stir(registers: Pointer64, even: Pointer32, odd: Pointer32, changed: Pointer32, changes: Pointer32) -> None:
    """Count every cell in either copy as a change: what slept through one length of step may not another."""
    count = 0
    for tile in range(1, registers[TILES]):
        report = 0
        for lane in range(1, LANES - 1):
            rows = 0
            for vector in range(VECTORS):
                at = WINDOW * tile + LANES * vector + lane
                rows |= even[at] | odd[at]
            west, east = rows & WEST_COLUMNS != 0, rows & EAST_COLUMNS != 0
            report |= ((rows != 0) | west << LANES | east << 2 * LANES) << lane
        changed[count], changes[count] = tile, report
        count += report != 0
    registers[CHANGED] = count


@helper
def _span(start: int, stop: int) -> int:
    return (1 << min(max(stop, 0), WINDOW)) - (1 << min(max(start, 0), WINDOW))


@helper
def _walls(registers: Pointer64, x: int, y: int) -> int:
    left, top = TILE * x - MARGIN, TILE * y - MARGIN
    columns = _span(registers[LEFT] - left, registers[RIGHT] - left)
    return columns | _span(registers[TOP] - top, registers[BOTTOM] - top) << WINDOW


def link_all(registers: Pointer64, index: Pointer32, places: Pointer64, links: Pointer32) -> int:
    for tile in range(1, registers[TILES]):
        _link(registers, index, places, links, tile)
    return 0


def run(
    kernel: int,
    registers: Pointer64,
    index: Pointer32,
    places: Pointer64,
    links: Pointer32,
    even: Pointer32,
    odd: Pointer32,
    changed: Pointer32,
    changes: Pointer32,
    queue: Pointer32,
    queued: Pointer8,
    step: int,
    steps: int,
    effort: int,
) -> int:
    """Take up to `steps` steps of `step` generations. Stops early when all sleep, or after `effort` tiles."""
    if step != registers[STEP]:
        _stir(registers, even, odd, changed, changes)
        registers[STEP] = step
    walled = registers[WALLED]

    while steps > 0 and effort > 0 and registers[CHANGED] > 0:
        # Whether a neighbour wakes is a coin toss, so the queue is filled without branching on it.
        awake = 0
        for position in range(registers[CHANGED]):
            tile, report = changed[position], changes[position]
            queue[awake] = tile
            awake += 1 - queued[tile]
            queued[tile] = 1
            for way in range(8):
                neighbour, wakes = links[8 * tile + way], int(report & WAKES[way] != 0)
                if neighbour < wakes:
                    neighbour = registers[TILES]
                    if neighbour == registers[CAPACITY]:
                        registers[FULL] = 1
                        return 0
                    registers[TILES] += 1
                    places[2 * neighbour] = places[2 * tile] + DIRECTIONS[way][0]
                    places[2 * neighbour + 1] = places[2 * tile + 1] + DIRECTIONS[way][1]
                    _link(registers, index, places, links, neighbour)
                already = queued[neighbour]
                queue[awake] = neighbour
                awake += wakes & ~already
                queued[neighbour] = already | wakes

        source, target = (odd, even) if registers[PARITY] else (even, odd)
        count = 0
        for position in range(awake):
            tile = queue[position]
            queued[tile] = 0
            walls = _walls(registers, places[2 * tile], places[2 * tile + 1]) if walled else 0
            own, result = address_of(source, WINDOW * tile), address_of(target, WINDOW * tile)
            report = call(kernel, (address_of(source, 0), address_of(links, 8 * tile), own, result, step, walls))
            changed[count], changes[count] = tile, report
            count += report != 0
        registers[CHANGED] = count
        registers[PARITY] ^= 1
        registers[ELAPSED] += step
        steps -= 1
        effort -= awake
    return 0


EXPORTS = [link_all, run]
