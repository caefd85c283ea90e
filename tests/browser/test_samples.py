import re

import pytest
from playwright.sync_api import expect

import lifecomb as life
from tests.browser.visitor import PHONE, SMALL_PHONE
from tests.support import picture, shape


def test_home_is_alive_unless_motion_is_reduced(visit):
    visit("/").sees("generation", re.compile(r"\d\d"))
    calm = visit("/", reduced_motion="reduce")
    calm.page.wait_for_timeout(500)
    assert calm.ask("[player.runner.running, player.runner.rate]") == [False, 2]
    calm.sees("generation", 0)


def test_a_phone_finds_the_seven_through_the_menu_and_plays_one(visit):
    me = visit("/", **PHONE)
    menu = me.page.get_by_role("navigation")
    expect(menu).to_be_hidden()
    me.button("Menu").tap()
    menu.get_by_role("link", name="Sample colonies").tap()
    names = ["Blinker", "Block", "Cheshire Cat", "Spaceship", "Glider", "Cancer", "Switch"]
    expect(me.page.locator("#first b")).to_have_text(names)
    me.page.locator("#first").get_by_text("Cheshire Cat").tap()
    me.page.wait_for_url("**/cheshire-cat/")
    me.wait_until_ready()
    me.step_to(6)
    assert shape(me.pattern) == shape(picture("O..O", ".OO"))
    me.button("Step").tap()
    me.sees("generation", 7)
    assert shape(me.pattern) == shape(picture("OO", "OO"))


@pytest.mark.parametrize(
    ("slug", "choice", "loaded", "generation", "ending"),
    [
        ("spaceship", "Crash into a glider", "Spaceship and glider", 27, picture("OOO...OOO")),
        ("cancer", "The infection that heals", "Cancer repaired", 2, life.pattern("field of blocks")),
        ("cancer", "The infection that spreads", "Cancer", 27, life.pattern("cancer").after(99)),
    ],
)
def test_a_storys_choices_end_as_it_says(visit, slug, choice, loaded, generation, ending):
    me = visit(f"/samples/{slug}/")
    with me.page.expect_response("**/play/sample*"):
        me.press(choice)
    me.sees("announcement", re.compile(f"^{loaded} Generation"))
    me.step_to(generation)
    assert shape(me.pattern) == shape(ending)


def test_the_switch_flips_over(visit):
    me = visit("/samples/switch/")
    upside_down = shape(me.pattern.rotated(2).reflected())
    me.page.locator("#board").focus()
    me.type(*["Space"] * 7)
    me.sees("generation", 7)
    assert shape(me.pattern) == upside_down


def test_the_library_narrows_by_words_and_kind_and_opens_by_keyboard(visit):
    me = visit("/samples/")
    shown = me.page.locator("[data-kind] li:visible")
    assert shown.count() >= 120
    me.page.get_by_role("searchbox").fill("GOSPER 1970")
    me.page.get_by_role("radio", name="Still lifes").check()
    me.sees("found", 0)
    me.page.get_by_role("radio", name="Guns").check()
    expect(shown).to_contain_text(["period 30"])
    me.type("Tab", "Enter")
    expect(me.page.get_by_role("heading", level=1)).to_have_text("Gosper glider gun")


def test_the_language_switch_keeps_the_page_and_the_work(visit):
    me = visit("/colony/")
    me.click((2, 2))
    me.press("Русский")
    me.sees("go", "Пуск")
    me.wait_until_ready()
    assert me.cells == {(2, 2)}
    me.page.goto("/samples/glider/")
    expect(me.page.get_by_role("heading", level=1)).to_have_text("Планер")


def test_a_phone_names_a_sample_once_and_fits_it_clear_of_the_buttons(visit):
    me = visit("/samples/pulsar/", reduced_motion="reduce", **SMALL_PHONE)
    expect(me.page.locator("#colony-name")).to_be_hidden()
    left, top, width, _ = me.pattern.bounds
    right, above = me.pixel(left + width - 0.5, top - 0.5)
    zoom, identify = (me.page.locator(part).bounding_box() for part in (".zoom", "#identify"))
    assert right < zoom["x"]
    assert above > identify["y"] + identify["height"]
