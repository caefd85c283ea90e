"""HashLife's recursion (`hashlife/layout.py`), compiled by Numba.

Indices are in range because a frame opens only while there is room for all that can be made before
the next one does, and because the table has a frame for each layer that `begin` can grow the root to.
"""

from lifecomb.engine.hashlife import layout
from lifecomb.engine.hashlife.layout import FOUR, FRAME_WORDS, LEAF_WORDS, NODE_WORDS, PLACE, RESULT, SQUARE, TAG
from lifecomb.engine.native.hash_index import Quarters, Squares, drafted_leaf, expect, node_for, quarters_of
from lifecomb.engine.native.hash_upkeep import compact, fill_index, hand_down, rate_results
from lifecomb.engine.native.numba_tools import Pointer32, Pointer64, address_of, call, helper, inline_helper

_REACH_BITS = (1 << layout.STAMP_SHIFT) - 1
_LEFT_HALVES = 0x0000FFFF0000FFFF


@helper
def _middle(squares: Squares, quarters: Quarters, layer: int) -> int:
    """The middle, as it is now, of the square of that layer with those quarters."""
    registers, nodes, leaves, _ = squares
    nw, ne, sw, se = quarters
    if layer > 1:
        words = NODE_WORDS * nw + 3, NODE_WORDS * ne + 2, NODE_WORDS * sw + 1, NODE_WORDS * se
        return node_for(squares, (nodes[words[0]] + 0, nodes[words[1]] + 0, nodes[words[2]] + 0, nodes[words[3]] + 0))
    draft, half = LEAF_WORDS * registers[layout.LEAVES], LEAF_WORDS // 2
    for west, east, source, target in ((nw, ne, half, draft), (sw, se, 0, draft + half)):
        for word in range(half):
            left, right = leaves[source + word - LEAF_WORDS * west], leaves[source + word - LEAF_WORDS * east]
            leaves[target + word] = left >> 16 & _LEFT_HALVES | (right & _LEFT_HALVES) << 16
    return drafted_leaf(squares)


@inline_helper
def _result_of_leaves(squares: Squares, kernel: int, node: int) -> int:
    registers, nodes, leaves, _ = squares
    nw, ne, sw, se = quarters_of(nodes, node)
    north = address_of(leaves, -LEAF_WORDS * nw), address_of(leaves, -LEAF_WORDS * ne)
    south = address_of(leaves, -LEAF_WORDS * sw), address_of(leaves, -LEAF_WORDS * se)
    draft = address_of(leaves, LEAF_WORDS * registers[layout.LEAVES])
    call(kernel, (*north, *south, draft, registers[layout.LEAF_GENERATIONS]))
    return drafted_leaf(squares)


@inline_helper
def _between(nw: Quarters, ne: Quarters, sw: Quarters, se: Quarters) -> tuple[Quarters, ...]:
    """The five of the nine that straddle quarters: north, west, centre, east and south."""
    return (
        (nw[1], ne[0], nw[3], ne[2]),
        (nw[2], nw[3], sw[0], sw[1]),
        (nw[3], ne[2], sw[1], se[0]),
        (ne[2], ne[3], se[0], se[1]),
        (sw[1], se[0], sw[3], se[2]),
    )


@inline_helper
def _set_out_nine(squares: Squares, frames: Pointer32, frame: int, layer: int, moving: bool) -> None:
    nodes = squares[1]
    a, b, c, d = quarters_of(nodes, frames[frame + SQUARE])
    nw, ne, sw, se = quarters_of(nodes, a), quarters_of(nodes, b), quarters_of(nodes, c), quarters_of(nodes, d)
    north, west, centre, east, south = _between(nw, ne, sw, se)
    if not moving:
        for place, quarters in enumerate((nw, north, ne, west, centre, east, sw, south, se)):
            frames[frame + place] = _middle(squares, quarters, layer - 1)
        return
    expect(squares, north)
    expect(squares, west)
    expect(squares, centre)
    expect(squares, east)
    expect(squares, south)
    frames[frame], frames[frame + 2], frames[frame + 6], frames[frame + 8] = a, b, c, d
    frames[frame + 1] = node_for(squares, north)
    frames[frame + 3] = node_for(squares, west)
    frames[frame + 4] = node_for(squares, centre)
    frames[frame + 5] = node_for(squares, east)
    frames[frame + 7] = node_for(squares, south)


@inline_helper
def _patch(frames: Pointer32, first: int, row: int) -> Quarters:
    return frames[first] + 0, frames[first + 1] + 0, frames[first + row] + 0, frames[first + row + 1] + 0


@inline_helper
def _set_out_four(squares: Squares, frames: Pointer32, frame: int) -> None:
    nw, ne = _patch(frames, frame, 3), _patch(frames, frame + 1, 3)
    sw, se = _patch(frames, frame + 3, 3), _patch(frames, frame + 4, 3)
    expect(squares, ne)
    expect(squares, sw)
    expect(squares, se)
    frames[frame + FOUR] = node_for(squares, nw)
    frames[frame + FOUR + 1] = node_for(squares, ne)
    frames[frame + FOUR + 2] = node_for(squares, sw)
    frames[frame + FOUR + 3] = node_for(squares, se)


@inline_helper
def _tag(registers: Pointer64, layer: int) -> int:
    return registers[layout.STAMP] << layout.STAMP_SHIFT | min(layer, registers[layout.FULL_LAYER]) + layout.TAG_BIAS


@inline_helper
def _recall(squares: Squares, kernel: int, frames: Pointer32, layer: int, start: int, stop: int) -> int:
    """Put results in the places of squares of that layer, as far as the first that needs a frame of its own."""
    nodes, wanted = squares[1], _tag(squares[0], layer)
    for place in range(start, stop):
        node = frames[place]
        if node:
            at = NODE_WORDS * node
            if nodes[at + TAG] != wanted:
                if (nodes[at + TAG] ^ wanted) & _REACH_BITS:
                    if layer > 1:
                        return place
                    nodes[at + RESULT] = _result_of_leaves(squares, kernel, node)
                nodes[at + TAG] = wanted
            frames[place] = nodes[at + RESULT]
    return stop


def run(
    registers: Pointer64,
    nodes: Pointer32,
    leaves: Pointer64,
    index: Pointer64,
    frames: Pointer32,
    kernel: int,
    effort: int,
) -> None:
    """Go on with the step until it is done, room is short, or `effort` frames have been opened."""
    squares, layer, place = (registers, nodes, leaves, index), registers[layout.LAYER], -1
    most_nodes = registers[layout.NODE_ROOM] - layout.NODES_PER_LAYER * registers[layout.DEPTH]
    most_leaves = registers[layout.LEAF_ROOM] - layout.LEAVES_PER_FRAME
    while True:
        frame = FRAME_WORDS * layer
        if place < 0:
            if effort <= 0 or registers[layout.NODES] > most_nodes or registers[layout.LEAVES] > most_leaves:
                registers[layout.LAYER] = layer
                return
            effort -= 1
            moving = layer <= registers[layout.FULL_LAYER]
            _set_out_nine(squares, frames, frame, layer, moving)
            place = frame if moving else frame + FOUR
        if place <= frame + FOUR:
            place = _recall(squares, kernel, frames, layer - 1, place, frame + FOUR)
            if place == frame + FOUR:
                _set_out_four(squares, frames, frame)
        if place >= frame + FOUR:
            place = _recall(squares, kernel, frames, layer - 1, place, frame + SQUARE)
        if place < frame + SQUARE:
            frames[frame + PLACE], frames[frame - FRAME_WORDS + SQUARE] = place, frames[place]
            layer, place = layer - 1, -1
            continue

        result, at = node_for(squares, _patch(frames, frame + FOUR, 2)), NODE_WORDS * frames[frame + SQUARE]
        nodes[at + RESULT], nodes[at + TAG] = result, _tag(registers, layer)
        if layer == registers[layout.DEPTH]:
            registers[layout.ROOT], registers[layout.DEPTH], registers[layout.LAYER] = result, layer - 1, 0
            registers[layout.STEPS] += 1
            return
        layer, place = layer + 1, frames[frame + FRAME_WORDS + PLACE] + 1
        frames[place - 1] = result


@helper
def _node(squares: Squares, nw: int, ne: int, sw: int, se: int) -> int:
    return node_for(squares, (nw, ne, sw, se))


@helper
def _has_empty_rim(nodes: Pointer32, node: int) -> bool:
    for place, quarter in enumerate(quarters_of(nodes, node)):
        for inner, part in enumerate(quarters_of(nodes, quarter)):
            if part and inner != 3 - place:
                return False
    return True


def begin(registers: Pointer64, nodes: Pointer32, leaves: Pointer64, index: Pointer64, frames: Pointer32) -> None:
    """Give the root, about its centre, just the margin that keeps the step's growth within its result."""
    squares, root, depth = (registers, nodes, leaves, index), registers[layout.ROOT], registers[layout.DEPTH]
    while depth > max(layout.LOWEST_ROOT, registers[layout.FULL_LAYER] - 1) and _has_empty_rim(nodes, root):
        root, depth = _middle(squares, quarters_of(nodes, root), depth), depth - 1
    top = max(depth + 2, registers[layout.FULL_LAYER] + 1)
    for _ in range(depth, top):
        nw, ne, sw, se = quarters_of(nodes, root)
        north = _node(squares, 0, 0, 0, nw), _node(squares, 0, 0, ne, 0)
        root = _node(squares, north[0], north[1], _node(squares, 0, sw, 0, 0), _node(squares, se, 0, 0, 0))
    registers[layout.ROOT], registers[layout.DEPTH], registers[layout.LAYER] = root, top, top
    frames[FRAME_WORDS * top + SQUARE] = root


EXPORTS = [run, begin, fill_index, rate_results, hand_down, compact]
