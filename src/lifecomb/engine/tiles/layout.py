"""How tiles lie in memory. The kernel, the driver and the table all follow this.

The plane is cut into tiles of 24×24. A tile is stored in the middle of an empty window of 32×32,
one row to a 32-bit lane, and the kernel fills the margin of 4 from the eight neighbours. That
lasts it four generations, or two at range 2, without touching memory.

                 lane 0   lane 1   ...   lane 6   lane 7
    vector 0     (row 0)   row 4         row 24  (row 28)      Rows take turns among the vectors,
    vector 1     (row 1)   row 5         row 25  (row 29)      so the row above is nearly always
    vector 2     (row 2)   row 6         row 26  (row 30)      the same lane of another register.
    vector 3     (row 3)   row 7         row 27  (row 31)      Brackets mark the margin.

A step reports its changes in 24 bits: for each lane, whether anything changed at all, within the
margin's width of the west side, and of the east side. `WAKES` says which neighbour cares for which.
"""

import numpy as np

MARGIN = 4
TILE = 24
WINDOW = TILE + 2 * MARGIN
VECTORS = 4
LANES = WINDOW // VECTORS
TILE_BYTES = 4 * WINDOW

TILE_COLUMNS = (2**TILE - 1) << MARGIN
WEST_COLUMNS = (2**MARGIN - 1) << MARGIN
EAST_COLUMNS = (2**MARGIN - 1) << TILE

SLOT_OF_ROW = np.array([row % VECTORS * LANES + row // VECTORS for row in range(MARGIN, MARGIN + TILE)])
"""Where each of a tile's own rows is among the 32 of its window."""

DIRECTIONS = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))
"""The order of a tile's links. Opposite directions add up to 7."""

SIDE_SHIFTS = {0: 0, -1: LANES, 1: 2 * LANES}
_LANES_FACING = {-1: 0b00000010, 0: 0b01111110, 1: 0b01000000}
WAKES = tuple(_LANES_FACING[dy] << SIDE_SHIFTS[dx] for dx, dy in DIRECTIONS)

NOWHERE = 0
"""The tile that stands in for every missing neighbour. It is always empty, and never stepped."""

# The driver's registers. STEP is the generations in the last step, and ELAPSED those in this table.
REGISTERS = 13
TILES, CAPACITY, FULL, CHANGED, PARITY, STEP, ELAPSED, INDEX_MASK, LEFT, TOP, RIGHT, BOTTOM, WALLED = range(REGISTERS)
