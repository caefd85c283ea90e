"""Every page, on every screen, for every visitor."""

import pytest
from axe_playwright_python.sync_playwright import Axe

import lifecomb as life
from tests.browser.visitor import PHONE, SMALL_PHONE

PLAYERS = ["/", "/samples/cancer/", "/colony/", "/hexlife/"]
PAGES = [*PLAYERS, "/samples/", "/nowhere/"]
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary, textarea")]
  .filter((control) => control.checkVisibility() && !control.matches(".skip"))
  .filter((control) => {
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    return Math.min(width, height) < 43.9;
  })
  .map((control) => control.outerHTML.slice(0, 80))"""


def violations(page):
    found = Axe().run(page, options=WCAG).response["violations"]
    return [(violation["id"], [node["html"][:100] for node in violation["nodes"][:3]]) for violation in found]


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize("screen", [{"color_scheme": "light"}, PHONE | {"color_scheme": "dark", "locale": "ru"}])
def test_axe_finds_nothing(visit, path, screen):
    assert not violations(visit(path, reduced_motion="reduce", **screen).page)


def test_axe_finds_nothing_in_dialogs_and_bars(visit):
    me = visit("/colony/", **SMALL_PHONE)
    me.page.get_by_text("More tools").click()
    for button in ["Open…", "Share…", "Keys", "Stamp"]:
        me.press(button)
        me.page.locator("dialog[open], #floating-bar:visible").wait_for()
        assert not violations(me.page), button
        assert not me.page.evaluate(SMALL_TARGETS), button
        me.type("Escape")


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize("screen", [PHONE | {"locale": "en"}, SMALL_PHONE | {"locale": "ru"}])
def test_a_phone_gets_the_board_and_go_at_once_and_big_targets(visit, path, screen):
    page = visit(path, **screen).page
    width, height = screen["viewport"].values()
    assert page.evaluate("document.documentElement.scrollWidth") == width
    menu = page.locator("#menu-button").bounding_box()
    assert (menu["y"] < 20, menu["x"] > width - 70) == (True, True)
    if path in PLAYERS:
        board, go = (page.locator(part).bounding_box() for part in ("#board", "#go"))
        assert board["height"] > height / 2
        assert board["y"] + board["height"] < go["y"] < height - go["height"]
    page.locator("#menu-button").tap()
    assert not page.evaluate(SMALL_TARGETS)


@pytest.mark.parametrize("path", PLAYERS)
def test_a_player_page_is_light_and_comes_from_one_host(visit, site, path):
    me = visit("about:blank", locale="ru")
    requests = []
    me.page.context.on("requestfinished", lambda request: requests.append(request))
    me.page.goto(path)
    me.wait_until_ready()
    me.page.locator("[data-action=step]").click()
    me.page.wait_for_load_state("networkidle")
    assert all(request.url.startswith(site) for request in requests)
    sizes = [request.sizes() for request in requests]
    assert 20_000 < sum(max(0, size["responseBodySize"]) + size["responseHeadersSize"] for size in sizes) < 150_000


@pytest.mark.parametrize("path", PLAYERS)
@pytest.mark.parametrize("hand", ["mouse", "finger", "keys"])
def test_every_player_is_edited_and_stepped_by_any_hand(visit, path, hand):
    me = visit(path, reduced_motion="reduce", **(PHONE if hand == "finger" else {}))
    before = me.pattern
    x, y = map(int, me.ask("player.view.cellAt(player.view.pixelWidth / 2, player.view.pixelHeight / 2)"))
    if hand == "mouse":
        me.click((x, y))
        me.press("Step")
    elif hand == "finger":
        me.tap((x, y))
        me.button("Step").tap()
    else:
        me.page.locator("#board").focus()
        me.type("x", "Space")
    me.sees("generation", 1)
    assert me.pattern == (before ^ life.Pattern([(x, y)], before.rule)).after(1)
