import re

import pytest
from playwright.sync_api import expect

import lifecomb as life
from tests.support import DATA


def counts(page):
    return tuple(int(page.locator(name).inner_text().replace(",", "")) for name in ("#generation", "#population"))


def click_beside_centre(page, dx, dy):
    box = page.locator("#board").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2 + dx, box["y"] + box["height"] / 2 + dy)


@pytest.mark.parametrize(("rule", "name"), [("Life", "R-pentomino"), ("HexLife", "Slow spaceship")])
def test_a_pattern_loads_and_plays_with_go_and_stop(page, rule, name):
    page.goto("/")
    page.get_by_role("radio", name=rule, exact=True).check()
    page.get_by_label("Pattern").select_option(name)
    page.get_by_role("button", name="Load").click()
    expect(page.locator("#population")).to_have_text(str(life.pattern(name, rule).population))
    page.get_by_role("button", name="Go").click()
    expect(page.locator("#generation")).to_have_text(re.compile(r"\d\d"))
    page.get_by_role("button", name="Stop").click()
    generation, population = counts(page)
    page.wait_for_timeout(300)
    assert (
        counts(page) == (generation, life.pattern(name, rule).after(generation).population) == (generation, population)
    )


@pytest.mark.parametrize(("rule", "third", "after"), [("Life", (0, 26), 4), ("HexLife", (13, 22), 6)])
def test_clicked_cells_come_alive_and_evolve(page, rule, third, after):
    page.goto("/")
    page.get_by_role("radio", name=rule, exact=True).check()
    page.get_by_role("button", name="Clear").click()
    for place in [(0, 0), (26, 0), third, (-104, 0), (-104, 0)]:
        click_beside_centre(page, *place)
    assert counts(page) == (0, 3)
    page.get_by_role("button", name="Step").click()
    expect(page.locator("#generation")).to_have_text("1")
    assert counts(page) == (1, after)


def test_a_file_opens_and_a_bad_one_leaves_the_board_alone(page):
    page.goto("/")
    page.locator("#file").set_input_files(DATA / "inputs" / "packed.rle.gz")
    expect(page.locator("#population")).to_have_text("19")
    page.locator("#file").set_input_files(DATA / "inputs" / "wireworld.rle")
    expect(page.get_by_role("alert")).to_contain_text("WireWorld")
    assert counts(page) == (0, 19)
