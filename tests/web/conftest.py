import pytest

from tests.web.people import Person


@pytest.fixture
def owner(db):
    return Person("owner")


@pytest.fixture
def other(db):
    return Person("other")


@pytest.fixture
def stranger(db):
    return Person()


@pytest.fixture
def staff(db):
    return Person("staff", is_staff=True)


@pytest.fixture
def colony(owner):
    return owner.saved("First")
