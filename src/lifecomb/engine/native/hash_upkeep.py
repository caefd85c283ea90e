"""Collecting HashLife's garbage and filling its index, in slices. Compiled by Numba.

Collection needs no stack. Each square gets a worth, in an array that leaves index from its middle
downward and nodes upward. Since quarters are numbered before their squares, one sweep from the last
node to the first hands each worth down the whole tree. Python then sets the bar and the new numbers.
"""

from lifecomb.engine.hashlife import layout
from lifecomb.engine.hashlife.layout import ESSENTIAL, LEAF_WORDS, NODE_WORDS, RESULT, TAG
from lifecomb.engine.native.hash_index import entry_for, home_of, leaf_hash, node_hash, quarters_of, slot_after
from lifecomb.engine.native.numba_tools import Pointer8, Pointer32, Pointer64, address_of, inline_helper, prefetch

_LOOKAHEAD = 24


@inline_helper
def _enter(registers: Pointer64, index: Pointer64, hashed: int, number: int) -> None:
    slot = home_of(registers, hashed)
    while index[slot]:
        slot = slot_after(registers, slot)
    index[slot] = entry_for(hashed, number)


def fill_index(registers: Pointer64, nodes: Pointer32, leaves: Pointer64, index: Pointer64, most: int) -> None:
    """Enter up to `most` more nodes and leaves."""
    start = registers[layout.INDEXED_NODES]
    stop = registers[layout.INDEXED_NODES] = min(start + most, registers[layout.NODES])
    for node in range(start, stop):
        later = node_hash(quarters_of(nodes, min(node + _LOOKAHEAD, stop - 1)))
        prefetch(address_of(index, home_of(registers, later)))
        _enter(registers, index, node_hash(quarters_of(nodes, node)), node)
    start = registers[layout.INDEXED_LEAVES]
    stop = registers[layout.INDEXED_LEAVES] = min(start + most, registers[layout.LEAVES])
    for leaf in range(start, stop):
        later = leaf_hash(leaves, LEAF_WORDS * min(leaf + _LOOKAHEAD, stop - 1))
        prefetch(address_of(index, home_of(registers, later)))
        _enter(registers, index, leaf_hash(leaves, LEAF_WORDS * leaf), -leaf)


def rate_results(nodes: Pointer32, worths: Pointer8, now: int, start: int, stop: int) -> None:
    """A result, and the node that has it, are worth more the more lately it was wanted."""
    for node in range(start, stop):
        tag, result = nodes[NODE_WORDS * node + TAG], nodes[NODE_WORDS * node + RESULT]
        age = (now - (tag >> layout.STAMP_SHIFT)) % layout.STAMPS
        worth = max(1, ESSENTIAL - 1 - age) if tag else 0
        worths[node] = max(worths[node], worth)
        worths[result] = max(worths[result], worth)


def hand_down(nodes: Pointer32, worths: Pointer8, start: int, stop: int) -> None:
    for node in range(stop - 1, start - 1, -1):
        worth = worths[node]
        for quarter in quarters_of(nodes, node):
            worths[quarter] = max(worths[quarter], worth)


def compact(registers: Pointer64, nodes: Pointer32, leaves: Pointer64, frames: Pointer32, numbers: Pointer32) -> None:
    """Move each square to its new number, which is never higher, or drop it if that is 0."""
    count = 1
    for node in range(1, registers[layout.NODES]):
        if numbers[node]:
            old, new = NODE_WORDS * node, NODE_WORDS * count
            result, tag = nodes[old + RESULT], nodes[old + TAG]
            for word in range(TAG):
                nodes[new + word] = numbers[nodes[old + word]]
            nodes[new + TAG] = tag if numbers[result] or not result else 0
            count += 1
    registers[layout.NODES], count = count, 1
    for leaf in range(1, registers[layout.LEAVES]):
        if numbers[-leaf]:
            for word in range(LEAF_WORDS):
                leaves[LEAF_WORDS * count + word] = leaves[LEAF_WORDS * leaf + word]
            count += 1
    registers[layout.LEAVES] = count

    registers[layout.ROOT] = numbers[registers[layout.ROOT]]
    if registers[layout.LAYER]:
        for layer in range(registers[layout.LAYER], registers[layout.DEPTH] + 1):
            for word in range(layout.FRAME_WORDS * layer, layout.FRAME_WORDS * layer + layout.PLACE):
                frames[word] = numbers[frames[word]]
