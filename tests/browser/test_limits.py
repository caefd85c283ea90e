"""The player's limits in docs/limits.md that no other test reaches."""

from playwright.sync_api import expect

from tests.support import soup


def test_a_colony_just_too_big_for_a_link_is_refused_with_advice(visit):
    me = visit("/colony/")
    # Random cells do not compress, and a character of a link holds six of them.
    noise = soup(608, 608, density=0.5)
    file = {"name": "noise.rle", "mimeType": "text/plain", "buffer": noise.to_rle().encode()}
    me.page.locator("#file").set_input_files(file)
    me.sees("population", f"{noise.population:,}")
    me.press("Share…")
    expect(me.page.get_by_text("too big for a link").filter(visible=True)).to_be_visible()
    expect(me.page.locator("#link")).to_have_value("")
