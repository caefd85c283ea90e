"""The kernel that steps one tile, laid out as in `tiles/layout.py`.

    kernel(tiles, links, own, result, generations, walls) -> what changed

`own` is the tile's address among `tiles`, and `links` that of its eight neighbours' numbers.
`walls` has a bit for each column of the window that is on the board, and above them one for each row.
"""

from functools import reduce

from lifecomb.engine.circuits import Circuit, Op
from lifecomb.engine.circuits.wiring import Wiring
from lifecomb.engine.native.code import Code
from lifecomb.engine.tiles import layout
from lifecomb.engine.tiles.layout import LANES, TILE, VECTORS

_VECTOR_BYTES = 4 * LANES

_Rows = tuple[str, int]
"""A register, and how many lanes it has yet to be moved by. Moving lanes is slow, so it is put off."""


def emit(circuit: Circuit, *, walled: bool) -> str:
    code = Code(LANES, 32)
    window = _gather(code)
    on_board = _wall_masks(code) if walled else None

    code.line("br label %generation")
    code.line("generation:")
    code.line("%left = phi i64 [%generations, %entry], [%fewer, %generation]")
    for index, vector in enumerate(window):
        code.line(f"%now{index} = phi {code.vector} [{vector}, %entry], [%next{index}, %generation]")
    for index, vector in enumerate(_next_generation(code, circuit, [f"%now{i}" for i in range(VECTORS)])):
        code.line(f"%next{index} = and {code.vector} {vector}, {on_board[index] if on_board else code.constant(-1)}")
    code.line("%fewer = sub i64 %left, 1")
    code.line(f"br i1 {code.value('icmp sgt i64 %fewer, 0')}, label %generation, label %end")

    code.line("end:")
    code.line(f"ret i64 {_store(code, [f'%next{index}' for index in range(VECTORS)])}")
    return code.function("i64 @kernel(ptr %tiles, ptr %links, ptr %own, ptr %result, i64 %generations, i64 %walls)")


def _gather(code: Code) -> list[str]:
    """The window: the tile, with its margin filled in from its neighbours."""
    tiles = {(0, 0): "%own"}
    for index, direction in enumerate(layout.DIRECTIONS):
        number = code.value(f"load i32, ptr {code.offset('%links', 4 * index)}")
        distance = code.value(f"mul i64 {code.value(f'zext i32 {number} to i64')}, {layout.TILE_BYTES}")
        tiles[direction] = code.offset("%tiles", distance)

    def column(dx: int, start: int) -> str:
        # Loading six lanes off centre puts a neighbour's edge rows in the lane of our margin.
        above = code.load(tiles[dx, -1], start + 4 * (LANES - 2))
        below = code.load(tiles[dx, 1], start - 4 * (LANES - 2))
        rows = code.shuffle(code.load(tiles[dx, 0], start), above, [LANES, *range(1, LANES)])
        return code.shuffle(rows, below, [*range(LANES - 1), 2 * LANES - 1])

    window = []
    for start in range(0, layout.TILE_BYTES, _VECTOR_BYTES):
        west = code.binary("lshr", column(-1, start), code.constant(TILE))
        east = code.binary("shl", column(1, start), code.constant(TILE))
        window.append(code.binary("or", code.binary("or", west, east), column(0, start)))
    return window


def _wall_masks(code: Code) -> list[str]:
    columns = code.spread(code.value("trunc i64 %walls to i32"))
    rows = code.spread(code.value(f"trunc i64 {code.value('lshr i64 %walls, 32')} to i32"))
    masks = []
    for index in range(VECTORS):
        at_top = code.binary("shl", rows, code.constant(31 - index - VECTORS * lane for lane in range(LANES)))
        masks.append(code.binary("and", code.binary("ashr", at_top, code.constant(31)), columns))
    return masks


def _next_generation(code: Code, circuit: Circuit, window: list[str]) -> list[str]:
    built: dict[tuple[object, ...], str] = {}

    def once(instruction: str, left: str, right: str) -> str:
        if (key := (instruction, left, right)) not in built:
            gate = isinstance(instruction, Op)
            built[key] = code.gate(Op(instruction), left, right) if gate else code.binary(instruction, left, right)
        return built[key]

    def settled(rows: _Rows) -> str:
        register, lanes = rows
        if lanes and rows not in built:
            built[rows] = code.shuffle(register, "poison", ((lane + lanes) % LANES for lane in range(LANES)))
        return built[rows] if lanes else register

    def cell(dx: int, row: int) -> _Rows:
        lanes, index = divmod(row, VECTORS)
        return once("lshr" if dx > 0 else "shl", window[index], code.constant(abs(dx))), lanes

    def gate(op: Op, left: _Rows, right: _Rows) -> _Rows:
        if left[1] == right[1]:
            return once(op, left[0], right[0]), left[1]
        return once(op, settled(left), settled(right)), 0

    wiring = Wiring(circuit, cell, (code.constant(-1), 0), gate)
    return [settled(wiring.next_state(row)) for row in range(VECTORS)]


def _store(code: Code, window: list[str]) -> str:
    """Write the tile without its margin, and give the bits that say what changed."""
    own_cells = code.constant([0, *[layout.TILE_COLUMNS] * (LANES - 2), 0])
    changes = []
    for index, vector in enumerate(window):
        rows = code.binary("and", vector, own_cells)
        changes.append(code.binary("xor", rows, code.load("%own", index * _VECTOR_BYTES)))
        code.store(rows, "%result", index * _VECTOR_BYTES)
    changed = reduce(lambda left, right: code.binary("or", left, right), changes)

    report = "0"
    for side, columns in {0: -1, -1: layout.WEST_COLUMNS, 1: layout.EAST_COLUMNS}.items():
        lanes = code.binary("icmp sgt", code.binary("and", changed, code.constant(columns)), code.constant(0))
        bits = code.value(f"zext i8 {code.value(f'bitcast <{LANES} x i1> {lanes} to i8')} to i64")
        report = code.value(f"or i64 {report}, {code.value(f'shl i64 {bits}, {layout.SIDE_SHIFTS[side]}')}")
    return report
