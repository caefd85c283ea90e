"""Finding a square by its contents, or making it (`hashlife/layout.py`). For the drivers, compiled by Numba.

The caller has made sure of room for whatever is made, and the index always has empty slots.
"""

import hashlib

from lifecomb.engine.hashlife import layout
from lifecomb.engine.hashlife.layout import LEAF_WORDS, NODE_WORDS
from lifecomb.engine.native.numba_tools import Pointer32, Pointer64, address_of, inline_helper, prefetch

Squares = tuple[Pointer64, Pointer32, Pointer64, Pointer64]
"""The registers, the nodes, the leaves and the index."""

Quarters = tuple[int, int, int, int]

_LOW = 0xFFFFFFFF
_NOISE = hashlib.shake_128(b"squares").digest(8 * LEAF_WORDS)
_KEYS = tuple(int.from_bytes(_NOISE[start : start + 8], signed=True) | 1 for start in range(0, len(_NOISE), 8))


@inline_helper
def quarters_of(nodes: Pointer32, node: int) -> Quarters:
    at = NODE_WORDS * node
    return nodes[at] + 0, nodes[at + 1] + 0, nodes[at + 2] + 0, nodes[at + 3] + 0


@inline_helper
def node_hash(quarters: Quarters) -> int:
    nw, ne, sw, se = quarters
    return (nw * _KEYS[0] + ne * _KEYS[1] + sw * _KEYS[2] + se * _KEYS[3]) >> 33 & 0x7FFFFFFF


@inline_helper
def leaf_hash(leaves: Pointer64, start: int) -> int:
    total = 0
    for word in range(LEAF_WORDS):
        rows = leaves[start + word]
        total += ((rows + _KEYS[word]) & _LOW) * (((rows >> 32) + (_KEYS[word] >> 32)) & _LOW)
    return (total ^ total >> 29) * _KEYS[0] >> 33 & 0x7FFFFFFF


@inline_helper
def home_of(registers: Pointer64, hashed: int) -> int:
    return hashed * registers[layout.SLOTS] >> 31


@inline_helper
def slot_after(registers: Pointer64, slot: int) -> int:
    return 0 if slot + 1 == registers[layout.SLOTS] else slot + 1


@inline_helper
def entry_for(hashed: int, number: int) -> int:
    return hashed << 32 | number & _LOW


@inline_helper
def expect(squares: Squares, quarters: Quarters) -> None:
    """Start fetching the slot that `node_for` will want, so that several fetches overlap."""
    prefetch(address_of(squares[3], home_of(squares[0], node_hash(quarters))))


@inline_helper
def node_for(squares: Squares, quarters: Quarters) -> int:
    registers, nodes, _, index = squares
    nw, ne, sw, se = quarters
    if not nw | ne | sw | se:
        return 0
    hashed = node_hash(quarters)
    slot = home_of(registers, hashed)
    while index[slot]:
        entry = index[slot]
        if entry >> 32 == hashed:
            node = entry << 32 >> 32
            at = NODE_WORDS * node
            if node > 0 and not (nodes[at] ^ nw) | (nodes[at + 1] ^ ne) | (nodes[at + 2] ^ sw) | (nodes[at + 3] ^ se):
                return node
        slot = slot_after(registers, slot)
    node = registers[layout.NODES]
    registers[layout.NODES] = node + 1
    at = NODE_WORDS * node
    nodes[at], nodes[at + 1], nodes[at + 2], nodes[at + 3] = quarters
    nodes[at + layout.RESULT] = nodes[at + layout.TAG] = 0
    index[slot] = entry_for(hashed, node)
    return node


@inline_helper
def drafted_leaf(squares: Squares) -> int:
    """The number of the leaf that has been written in the first free place. It stays there if it is new."""
    registers, _, leaves, index = squares
    draft, cells = LEAF_WORDS * registers[layout.LEAVES], 0
    for word in range(LEAF_WORDS):
        cells |= leaves[draft + word]
    if not cells:
        return 0
    hashed = leaf_hash(leaves, draft)
    slot = home_of(registers, hashed)
    while index[slot]:
        entry = index[slot]
        leaf = entry << 32 >> 32
        if entry >> 32 == hashed and leaf < 0:
            differences = 0
            for word in range(LEAF_WORDS):
                differences |= leaves[draft + word] ^ leaves[word - LEAF_WORDS * leaf]
            if not differences:
                return leaf
        slot = slot_after(registers, slot)
    leaf = -registers[layout.LEAVES]
    registers[layout.LEAVES] += 1
    index[slot] = entry_for(hashed, leaf)
    return leaf
