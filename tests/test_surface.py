"""Names, flags, routes and JSON fields are promises. tests/data/surface.txt lists them."""

import pytest

from tools import surface


@pytest.fixture(scope="module")
def promises():
    return surface.promises()


def test_nothing_that_was_promised_has_gone_or_changed(promises):
    assert sorted(surface.recorded() - promises) == []


def test_whatever_is_new_has_been_recorded(promises):
    assert sorted(promises - surface.recorded()) == [], "run: python -m tools.surface"
