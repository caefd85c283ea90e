import re

import pytest

import lifecomb as life
from tests.browser.visitor import PHONE
from tests.support import HEXLIFE, shape


def test_a_pattern_loads_and_go_turns_into_stop(visit):
    me = visit("/hexlife/")
    me.load("Slow spaceship")
    me.press("Go")
    me.sees("generation", re.compile(r"\d\d"))
    me.press("Stop")
    assert me.pattern == life.pattern("slow spaceship").after(me.pattern.generation)


def test_three_taps_make_the_exploding_triangle(visit):
    me = visit("/hexlife/", **PHONE)
    me.button("Clear").tap()
    me.tap((0, 0), (1, 0), (1, 1))
    me.step_to(100)
    me.sees("population", 294)


@pytest.mark.parametrize("screen", [{}, PHONE])
def test_with_wrap_what_leaves_the_top_comes_back_at_the_bottom_in_the_same_column(visit, screen):
    me = visit("/hexlife/", **screen)
    me.page.get_by_label("Wrap").check()
    grid = me.pattern.rule.grid
    top, bottom = -grid.height // 2, grid.height // 2 - 1
    me.press("Clear")
    # A ring less one cell, across the seam: two cells in the top row and one in the bottom row.
    above = (top // 2, top), (top // 2 + 1, top)
    left, right = (me.pixel(*cell)[0] for cell in above)
    me.click(*above)
    me.page.mouse.click((left + right) / 2, me.pixel(0, bottom)[1])
    assert me.pattern.population == 3
    me.step_to(3)
    assert me.pattern.population == life.pattern("triangle").after(3).population
    wrapped = me.pattern
    me.page.get_by_label("Wrap").uncheck()
    assert (str(me.pattern.rule), me.pattern.population) == (HEXLIFE, wrapped.population)


def test_wrap_drops_no_cell_that_is_out_of_sight_and_stays_on_for_a_load(visit):
    me = visit("/hexlife/")
    me.load("Triangle")
    me.step_to(100)
    before = me.pattern
    me.page.get_by_label("Wrap").check()
    me.page.get_by_label("Wrap").uncheck()
    assert shape(me.pattern) == shape(before)
    me.page.get_by_label("Wrap").check()
    me.load("Ring")
    assert ":T" in str(me.pattern.rule)


def test_pointing_shows_the_sum_and_the_rule_can_be_changed(visit):
    me = visit("/hexlife/")
    me.load("Triangle")
    me.page.mouse.move(*me.pixel(0, 1))
    me.sees("sum", "Sum 2.3: a cell is born")
    me.page.get_by_label("Weight of the star’s points").fill("0.2")
    me.type("Tab")
    me.sees("rule-name", "HexLife, changed")
    me.page.mouse.move(*me.pixel(0, 1))
    me.sees("sum", "Sum 2.2: it stays empty")
    assert me.pattern == life.pattern("triangle", HEXLIFE.replace("03", "02"))
    me.load("Ring")
    me.sees("rule-name", "HexLife, changed")
    me.page.get_by_label("Birth from").fill("3.5")
    me.type("Tab")
    me.sees("tuning-error", re.compile("must run upward"))
    me.press("Back to Ballinger’s numbers")
    me.sees("rule-name", "HexLife")


def test_a_finger_sees_a_sum_without_changing_the_cell(visit):
    me = visit("/hexlife/", **PHONE)
    me.load("Triangle")
    me.choose_tool("Move the view")
    me.tap((0, 1))
    me.sees("sum", "Sum 2.3: a cell is born")
    assert me.pattern.population == 3


def test_keys_turn_a_pattern_by_sixty_degrees_and_draw_in_a_column(visit):
    me = visit("/hexlife/")
    glider = me.pattern
    me.page.locator("#board").focus()
    me.type("r")
    assert shape(me.pattern) == shape(glider.rotated(1))
    me.type("Control+a", "Delete", "x", "Shift+ArrowDown", "Shift+ArrowDown", "x")
    assert shape(me.pattern) == {(0, 0), (1, 2)}
