"""How HashLife's squares lie in memory. The drivers and the table all follow this.

Nothing outside a square can reach its middle half for a quarter of its side in generations (an
eighth at range 2). So the middle's future that far on, the square's result, depends on the square
alone, and is worth remembering. A result is made of 13 results of squares half as wide:

    +---+---+---+---+      Nine overlapping squares, each 2×2 of these, go half the way.
    |   |   |   |   |      Their results tile a 3×3 patch in the middle.
    +---+---+---+---+      Four overlapping squares, each 2×2 of that patch, go the other half.
    |   | x | x |   |      Their results are the x's.
    +---+---+---+---+
    |   | x | x |   |      For a shorter step, the nine stand still and give up their middles as
    +---+---+---+---+      they are. Squares up to the step's FULL_LAYER go all the way, so their
    |   |   |   |   |      results serve every longer step too.
    +---+---+---+---+

A leaf, layer 0, is 32 rows of 32 bits, and the rule's kernel gives the result of four of them. A
node is six 32-bit words: its four quarters, its result, and a tag. Number 0 is the empty square of
every layer, nodes count up from 1, and leaves count down from -1. A square is always numbered
after its quarters. The tag's low half says how far the result is on, so a change of step forgets
nothing; its high half says when the result was last wanted, which is what collection goes by.

The index finds a square's number from its contents. A slot has 31 bits of hash above the number,
so a miss touches no square.

The recursion has one frame for each layer, in an array. A step can therefore pause anywhere, have
its squares renumbered, and go on.
"""

NODE_WORDS = 6
RESULT, TAG = 4, 5
LEAF_WORDS = 16
"""In 64 bits."""

STAMP_SHIFT = 16
STAMPS = 1 << 15
TAG_BIAS = 8
"""Added to a layer in a tag, since the shortest steps count as layers below 0, and 0 is no result."""

# A frame: the nine, then the four, each replaced by its result as it comes; the square itself; and how far it has got.
FRAME_WORDS = 16
FOUR, SQUARE, PLACE = 9, 13, 14

LOWEST_ROOT = 2
"""A root always has quarters of quarters, so that it can be grown and shrunk about its centre."""

# The drivers' registers. LAYER is that of the frame to go on with, or 0 between steps.
REGISTERS = 16
NODES, LEAVES, NODE_ROOM, LEAF_ROOM, SLOTS, INDEXED_NODES, INDEXED_LEAVES = range(7)
ROOT, DEPTH, LAYER, FULL_LAYER, LEAF_GENERATIONS, STEPS, STAMP = range(7, 14)

LEAVES_PER_FRAME = 24
NODES_PER_LAYER = 16
"""Room is checked only as a frame opens. Until the next opens, at most this many are made in each layer."""

ESSENTIAL = 127
"""The worth of a square that the pattern or the step holds. A remembered result is worth less as it ages."""
