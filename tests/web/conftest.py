import pytest

from lifecomb.web import workers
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


@pytest.fixture
def jobs_here(monkeypatch):
    """The workers' jobs run in this process, which is quicker to start."""
    monkeypatch.setattr(workers.for_visitors, "run", lambda job, *arguments: job(*arguments))
