"""Links and drafts of format 1, built here from its description. Every later version must open them."""

import base64
import json
import struct
import zlib

from tests.browser.visitor import Visitor
from tests.support import picture

GLIDER = picture(".O", "..O", "OOO", rule="B36/S23:T80,80").shifted(-32, 32)
STORED = {
    "rule": "B36/S23:T80,80",
    "generation": "12",
    "name": "Kept",
    "cells": base64.b64encode(struct.pack("<2i32I", -1, 1, 0b010, 0b100, 0b111, *[0] * 29)).decode(),
}
VIEW = {"x": -31, "y": 33, "width": 20, "height": 10}


def test_a_link_of_format_1_opens(visit):
    packed = zlib.compress(json.dumps(STORED | {"view": VIEW}).encode(), wbits=-15)
    me = visit("/colony/#1." + base64.urlsafe_b64encode(packed).decode().rstrip("="))
    assert (me.pattern, me.pattern.generation, me.ask("[player.view.x, player.view.y]")) == (GLIDER, 12, [-31, 33])


def test_a_draft_of_format_1_opens(visit):
    now = {"current": STORED | {"cells": ""}, "drawn": False}
    replaced = {"current": STORED | {"generation": "13"}, "start": STORED, "drawn": True}
    page = visit("/samples/").page
    draft = json.dumps({"version": 1, "now": now, "replaced": [replaced], "view": VIEW})
    page.evaluate("(draft) => localStorage.setItem('lifecomb:draft:/colony/', draft)", draft)
    me = Visitor(page, "/colony/")
    me.press("Undo")
    me.press("Reset")
    assert (me.pattern, me.pattern.generation) == (GLIDER, 12)
