"""The named patterns do what has been published of them."""

import pytest

import lifecomb as life
from lifecomb.library import entries
from lifecomb.rules.names import name_key
from tests.support import picture, shape


def cycle(pattern, longest=40):
    """The period, and how far the pattern moves in it."""
    later = pattern
    for period in range(1, longest + 1):
        later = later.after(1)
        if shape(later) == shape(pattern):
            return period, (later.bounds.x - pattern.bounds.x, later.bounds.y - pattern.bounds.y)
    return None


@pytest.mark.parametrize("entry", entries(), ids=lambda entry: entry.name)
def test_every_name_loads_its_entry(entry):
    for name in entry.names:
        assert life.pattern(name.upper(), entry.rule) == life.pattern(entry.cells, entry.rule)


def test_no_name_is_taken_twice_under_one_rule():
    names = [(entry.rule, name_key(name)) for entry in entries() for name in entry.names]
    assert len(set(names)) == len(names)


def test_a_name_is_looked_up_under_the_rule_given():
    assert life.pattern("glider") == picture(".O", "..O", "OOO")
    assert life.pattern("glider", rule="HexLife") == picture("..O", "OOO", ".O", rule="HexLife")
    assert life.pattern("glider", rule="HexLife:T9,9").population == 5
    assert shape(life.pattern("glider", rule="HexLife:T9,9")) == shape(life.pattern("glider", rule="HexLife"))
    assert life.pattern("block", rule="HexLife") == picture("OO", "OO", rule="HexLife")
    assert life.pattern("slow ship").rule == life.Pattern(rule="HexLife").rule


STILL = (0, 0)
STILL_LIFES = (
    "block, beehive, loaf, boat, ship, tub, pond, long boat, ship-tie, barge, half-bakery, mango, field of blocks"
)


@pytest.mark.parametrize(
    ("name", "period", "move"),
    [
        *[(name, 1, STILL) for name in STILL_LIFES.split(", ")],
        *[(name, 2, STILL) for name in ["blinker", "toad", "beacon", "traffic light"]],
        ("pulsar", 3, STILL),
        ("switch", 14, STILL),
        ("pentadecathlon", 15, STILL),
        ("glider", 4, (1, 1)),
        ("spaceship", 4, (2, 0)),
        ("LWSS", 4, (-2, 0)),
        ("hex glider", 8, (0, 4)),
        ("slow spaceship", 34, (1, 2)),
        *[(name, 1, STILL) for name in ["ring", "still life 15", "still life 16", "still life 18a", "still life 18b"]],
        *[(f"period 2{letter}", 2, STILL) for letter in "abcde"],
        *[(f"period 6{letter}", 6, STILL) for letter in "ab"],
        *[(f"period {period}", period, STILL) for period in (10, 15, 21, 27)],
    ],
)
def test_periods_and_speeds(name, period, move):
    assert cycle(life.pattern(name)) == (period, move)


@pytest.mark.parametrize(
    ("name", "populations"),
    [
        ("R-pentomino", {1102: 118, 1103: 116}),
        ("acorn", {5205: 635, 5206: 633}),
        ("diehard", {129: 2, 130: 0}),
        ("pi-heptomino", {172: 57, 173: 55}),
        ("B-heptomino", {147: 31, 148: 28}),
        ("Gosper gun", {30: 41, 300: 86, 30_000: 5036}),
        ("Cheshire cat", dict(enumerate([18, 22, 26, 18, 32, 16, 4, 4]))),
        ("cancer", {0: 145, 10: 92, 20: 62, 27: 22}),
        ("cancer repaired", {0: 145, 1: 140, 2: 144}),
        ("triangle", {100: 294, 400: 2550, 800: 7827}),
        ("bent triplet", {1: 2, 2: 0}),
        ("V triplet", {1: 2, 2: 0}),
        ("diagonal triplet", {1: 1, 2: 0}),
    ],
)
def test_populations(name, populations):
    assert {generation: life.pattern(name).after(generation).population for generation in populations} == populations


@pytest.mark.parametrize(
    ("name", "generation", "population"),
    [
        ("corner triplet", 1, 4),
        *[
            (f"{letter}-tetromino", *end)
            for letter, end in {"I": (2, 6), "S": (2, 6), "L": (3, 6), "T": (9, 12)}.items()
        ],
        *[(f"{letter}-pentomino", end, 12) for letter, end in {"O": 6, "Q": 9, "T": 10, "X": 6}.items()],
        *[(f"{letter}-pentomino", end, 0) for letter, end in {"P": 4, "S": 5, "U": 4, "Y": 3, "Z": 3}.items()],
        ("V-pentomino", 3, 7),
        ("W-pentomino", 2, 7),
        ("spaceship and glider", 27, 6),
        ("spaceship and boat", 15, 6),
        ("row", 9, 0),
        ("bend", 2, 0),
    ],
)
def test_when_small_starts_come_to_rest(name, generation, population):
    before = life.pattern(name).after(generation - 1)
    assert before.after(1).population == population
    assert before.after(3) == before.after(1)
    assert before.after(2) != before


def test_the_cat_leaves_its_grin_and_the_healed_field_is_whole():
    assert shape(life.pattern("Cheshire cat").after(6)) == shape(life.pattern("grin"))
    assert life.pattern("cancer repaired").after(2) == life.pattern("field of blocks")
    assert life.pattern("cancer") - life.pattern("field of blocks") == life.Pattern([(8, 9)])
    assert life.pattern("cancer", rule="Life:T18,18").after(28).population == 16
