"""Reading Golly's macrocell format: a quadtree in which equal squares are written once."""

import re
from typing import NamedTuple

import numpy as np

from lifecomb.cells import EMPTY, Cells
from lifecomb.cells.store import BYTES_PER_WORD, check_span
from lifecomb.cells.words import lowest_bit
from lifecomb.errors import LimitExceeded, quoted
from lifecomb.formats.contents import Contents
from lifecomb.formats.source import Line, Source, is_prose
from lifecomb.formats.tags import tagged
from lifecomb.limits import Budget
from lifecomb.notices import notify

HIGHEST_LEVEL = 3000
LEAF_LEVEL = 3

_HEADER = re.compile(r"^[ \t]*+\[M2\].*", re.IGNORECASE | re.MULTILINE)
_NUMBERS = r"\s++".join([r"(\d{1,18})"] * 5) + r"(?!\d)"
_NODE = re.compile(rf"\s*+(?:((?:[.*oO]*+ *+\$)++[.*oO]*+|[.*oO]++)|{_NUMBERS})", re.ASCII)
_CROWDED_NODE = re.compile(rf"\s*+(?:([.*oO$]++)|{_NUMBERS})", re.ASCII)
_BINARY = str.maketrans(".*oO", "0111", " ")
_BYTES_PER_NODE = 600
_NODES_PER_CHECK = 1 << 12


class _Node(NamedTuple):
    level: int
    children: tuple[int, ...] = (0, 0, 0, 0)
    leaf: bytes = bytes(8)
    """A leaf's rows."""
    population: int = 0
    pieces: int = 0
    """How many rows of leaves have a live cell."""
    x: int = 0
    y: int = 0
    """The corner of the live cells, which keeps offsets small in a vast, empty square."""


def recognises(source: Source) -> bool:
    return _HEADER.search(source.text, 0, 10_000) is not None


def read(source: Source) -> Contents:
    contents = Contents(source, position=(0, 0))
    source.budget.check_memory(source.text.count("\n") * _BYTES_PER_NODE, "a tree of so many nodes")
    nodes, words = [_Node(0)], []
    for line in source.filled_lines(_after_header(source)):
        if line.text.startswith("#"):
            _read_comment(contents, line)
        elif len(nodes) == 1 and is_prose(line.text):
            words.append(line)
        else:
            _read_nodes(contents, line, nodes)
    source.pass_over(*words)
    if len(nodes) == 1:
        source.check_not_run_together(r"\*|\d \d+ \d")
    _check_whole(source, nodes)
    contents.cells = _expanded(nodes, source.budget)
    return contents


def _after_header(source: Source) -> int:
    """Where the header ends: with its line, or at a rule that has lost the line break before it."""
    header = _HEADER.search(source.text)
    if header is None:
        return 0
    joined = header[0].find("#") if "\n" in source.text.strip() else -1
    return header.end() if joined < 0 else header.start() + joined


def _read_comment(contents: Contents, line: Line) -> None:
    kind, text = tagged(line.text)
    if kind == "R":
        contents.stated = contents.source.rule(text, line.start)
    elif kind == "G" and text.strip()[:1].isdigit():
        if not re.fullmatch(r"[0-9][0-9,]*", text.strip()):
            raise contents.source.error(line.start, f"the generation {quoted(text)} is not a whole number")
        contents.generation = contents.source.number(text.replace(",", ""), line.start)
    elif kind == "N" and contents.name is None:
        contents.name = text.strip() or None
    elif kind == "O" and contents.author is None:
        contents.author = text.strip() or None
    elif line.text.startswith("#FRAME"):
        raise contents.source.error(line.start, "this is a timeline of many patterns; save one frame by itself")
    else:
        contents.comments.append(text if kind in ("C", "D") else line.text[1:].strip())


def _read_nodes(contents: Contents, line: Line, nodes: list[_Node]) -> None:
    source, done = contents.source, 0
    # Several nodes on a line have lost their line breaks, so there a space ends a leaf.
    crowded = line.text.count("$") > 8 or ("$" in line.text and re.search(r"\d", line.text))
    while done < len(line.text):
        if len(nodes) % _NODES_PER_CHECK == 0:
            source.budget.check_memory(len(nodes) * _BYTES_PER_NODE, "a tree of so many nodes")
            source.budget.check_time()
        found = (_CROWDED_NODE if crowded else _NODE).match(line.text, done)
        if found is None:
            cause = f"{quoted(line.text[done:].strip())} is neither a leaf nor five numbers: it is damaged or cut short"
            raise source.error(line.start + done, cause)
        offset, done = line.start + done, found.end()
        if found[1]:
            rows = found[1].translate(_BINARY).removesuffix("$").split("$")
            if len(rows) > 8 or max(map(len, rows)) > 8:
                raise source.error(offset, "a leaf is bigger than 8 by 8")
            nodes.append(_leaf(LEAF_LEVEL, [int(row[::-1] or "0", 2) for row in rows]))
            continue
        level, *children = map(int, found.groups()[1:])
        if level == 1:
            nw, ne, sw, se = (contents.is_live(state, offset) for state in children)
            nodes.append(_leaf(1, [nw | ne << 1, sw | se << 1]))
        else:
            nodes.append(_branch(source, offset, level, children, nodes))


def _leaf(level: int, rows: list[int]) -> _Node:
    live = [(y, row) for y, row in enumerate(rows) if row]
    if not live:
        return _Node(level)
    leaf = bytes(rows).ljust(8, b"\0")
    left = min(lowest_bit(row) for _, row in live)
    return _Node(level, (0, 0, 0, 0), leaf, int.from_bytes(leaf).bit_count(), len(live), left, live[0][0])


def _branch(source: Source, offset: int, level: int, children: list[int], nodes: list[_Node]) -> _Node:
    if level > HIGHEST_LEVEL:
        raise LimitExceeded(str(source.error(offset, f"a node is over the limit of level {HIGHEST_LEVEL:,}")))
    if level == 0:
        raise source.error(offset, "a node has level 0")
    population = pieces = 0
    x = y = 1 << level
    for quadrant, number in enumerate(children):
        if number >= len(nodes):
            raise source.error(offset, f"node {len(nodes)} refers to node {number}, which is not defined before it")
        child = nodes[number]
        if number and child.level != level - 1:
            raise source.error(offset, f"node {len(nodes)} has level {level}, but holds one of level {child.level}")
        if child.population:
            population, pieces = population + child.population, pieces + child.pieces
            x, y = (
                min(x, child.x + (quadrant % 2 << level - 1)),
                min(y, child.y + (quadrant // 2 << level - 1)),
            )
    return _Node(level, tuple(children), bytes(8), population, pieces, x, y)


def _check_whole(source: Source, nodes: list[_Node]) -> None:
    """The last node is the root. In a file that is cut short, others are left without a parent."""
    end = len(source.text.rstrip())
    if orphans := set(range(1, len(nodes) - 1)) - {number for node in nodes for number in node.children}:
        raise source.error(end, f"the macrocell file is cut short or damaged: no later node holds node {min(orphans)}")
    if end == len(source.original) and len(nodes) == 2 and source.text.endswith((".", "*")):
        raise source.error(end, "the macrocell file is cut short within its first leaf")
    if end == len(source.original) and not nodes[-1].population:
        notify("The macrocell file ends before any cells, so it may be cut short.")


def _expanded(nodes: list[_Node], budget: Budget) -> Cells:
    root = nodes[-1]
    budget.check_cells(root.population)
    budget.check_memory(root.pieces * BYTES_PER_WORD)
    if not root.population:
        return EMPTY
    children = np.array([node.children for node in nodes])
    children *= np.array([node.population > 0 for node in nodes])[children]
    offsets = np.array([_offsets(node, nodes) for node in nodes], np.int64)
    leaves = np.frombuffer(b"".join(node.leaf for node in nodes), np.uint8).reshape(-1, 8)
    corners = np.array([(node.x, node.y) if any(node.leaf) else (0, 0) for node in nodes])

    numbers, places, pieces = np.array([len(nodes) - 1]), np.zeros((1, 2), np.int64), []
    while len(numbers):
        leaf, row = np.nonzero(leaves[numbers])
        xs, ys = (places - corners[numbers])[leaf].T
        pieces.append((xs, ys + row, leaves[numbers[leaf], row].astype(np.uint64)))
        parent, quadrant = np.nonzero(children[numbers])
        places = places[parent] + offsets[numbers[parent], quadrant]
        numbers = children[numbers[parent], quadrant]
        check_span(int(places.max(initial=0)))
        budget.check_time()
    half = 1 << root.level - 1
    xs, ys, bits = (np.concatenate(arrays) for arrays in zip(*pieces, strict=True))
    return Cells.from_pieces(xs, ys, bits, (root.x - half, root.y + 1 - half))


def _offsets(node: _Node, nodes: list[_Node]) -> list[tuple[int, int]]:
    """From the corner of a node's cells to that of each child's."""
    offsets = [(0, 0)] * 4
    for quadrant, number in enumerate(node.children):
        if nodes[number].population:
            half, child = 1 << node.level - 1, nodes[number]
            offsets[quadrant] = (
                child.x + quadrant % 2 * half - node.x,
                child.y + quadrant // 2 * half - node.y,
            )
            check_span(max(offsets[quadrant]))
    return offsets
