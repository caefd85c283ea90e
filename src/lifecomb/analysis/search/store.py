"""A census on disk, as an SQLite file.

For each seed it holds one tally, of the soups from 0 up to some number with none missing. So a
tally is only ever replaced, in one transaction, by one of more soups. A kill loses nothing that
was saved, two processes can share a store, and merging can never count a soup twice.
"""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from lifecomb.analysis.search.tally import Plan, SoupId, Tally
from lifecomb.analysis.soups import checked_seed
from lifecomb.errors import LifeError, ParseError
from lifecomb.files import PathLike

_APPLICATION = int.from_bytes(b"Lcmb")
_FORMAT = 1
_SECONDS_TO_WAIT = 60
_KEY = re.compile(r"x[spq][1-9]\d*_[0-9a-z]+|exploded|unsettled", re.ASCII)
_FAULTS_OF_THE_FILE = ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")


class Store:
    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)

    def plan(self) -> Plan | None:
        """None if nothing has been stored yet."""
        if not self.path.exists():
            return None
        with self._transaction() as database:
            return self._plan_in(database)

    def begin(self, plan: Plan) -> None:
        """Make the store if it is new, and refuse if it is for other soups."""
        with self._transaction(writing=True) as database:
            if self._plan_in(database) is None:
                database.execute(f"PRAGMA application_id = {_APPLICATION}")
                database.execute(f"PRAGMA user_version = {_FORMAT}")
                database.execute("CREATE TABLE plan (json TEXT NOT NULL)")
                database.execute(
                    "CREATE TABLE seeds (seed TEXT PRIMARY KEY, soups INTEGER NOT NULL, json TEXT NOT NULL)"
                )
                database.execute("INSERT INTO plan VALUES (?)", [json.dumps(plan.as_json())])
        self.check(plan)

    def check(self, plan: Plan) -> None:
        ours = self.plan()
        if ours is None:
            raise LifeError(f"there is no census store {self.path}")
        if ours != plan:
            kept, asked = ours.as_json(), plan.as_json()
            differences = (f"{key} is {kept[key]}, not {asked[key]}" for key in kept if kept[key] != asked[key])
            raise LifeError(f"{self.path} holds another kind of census: its {' and its '.join(differences)}")

    def tallies(self) -> dict[str, Tally]:
        with self._transaction() as database:
            rows = database.execute("SELECT seed, soups, json FROM seeds").fetchall()
            return {checked_seed(seed): _tally(seed, soups, json.loads(text)) for seed, soups, text in rows}

    def save(self, seed: str, tally: Tally) -> None:
        fields = {
            "counts": tally.counts,
            "cut_off": tally.cut_off,
            "examples": {key: [soup.index for soup in soups] for key, soups in tally.examples.items()},
            "contenders": [(lifespan, soup.index) for lifespan, soup in tally.contenders],
        }
        with self._transaction(writing=True) as database:
            database.execute(
                "INSERT INTO seeds VALUES (?, ?, ?) ON CONFLICT (seed) DO UPDATE "
                "SET soups = excluded.soups, json = excluded.json WHERE excluded.soups > seeds.soups",
                [seed, tally.soups, json.dumps(fields)],
            )

    def _plan_in(self, database: sqlite3.Connection) -> Plan | None:
        application, version = (
            database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if not application and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            return None
        if application != _APPLICATION:
            raise ParseError(f"{self.path} is a database, but not a census store")
        if version != _FORMAT:
            raise ParseError(f"{self.path} is a census store of format {version}, which needs a later Lifecomb")
        return Plan.of(**json.loads(database.execute("SELECT json FROM plan").fetchone()[0]))

    @contextmanager
    def _transaction(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path.resolve(), _SECONDS_TO_WAIT, isolation_level=None)) as database:
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield database
                database.execute("COMMIT")
        except (sqlite3.Error, ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            if getattr(error, "sqlite_errorname", "SQLITE_ERROR") not in _FAULTS_OF_THE_FILE:
                raise OSError(None, str(error), str(self.path)) from None
            raise ParseError(f"{self.path} is not a census store, or is damaged: {error}") from None


def _tally(seed: str, soups: int, fields: dict[str, Any]) -> Tally:
    counts, cut_off = (
        Counter({_key(key): _count(number) for key, number in fields[name].items()}) for name in ("counts", "cut_off")
    )
    examples = {_key(key): [SoupId(seed, _count(i)) for i in indices] for key, indices in fields["examples"].items()}
    contenders = [(_count(lifespan), SoupId(seed, _count(index))) for lifespan, index in fields["contenders"]]
    if examples.keys() != {*counts, *cut_off} or not all(examples.values()):
        raise ValueError("its counts and its examples disagree")
    return Tally(_count(soups), counts, cut_off, examples, contenders)


def _key(key: str) -> str:
    if not _KEY.fullmatch(key):
        raise ValueError(f"{key!r:.40} is not an apgcode")
    return key


def _count(number: object) -> int:
    if type(number) is not int or number < 0:
        raise ValueError(f"{number!r:.40} is not a count")
    return number
