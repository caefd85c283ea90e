"""Backing up and restoring, while the site runs.

A backup is an SQLite database in one file, whichever database it came from. So it needs no pg_dump, Django's
migrations bring an old one up to date, and a site can move from one database to the other.
"""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from lifecomb.errors import LifeError
from lifecomb.files import replacing
from lifecomb.web.environment import sqlite_at

_COPY = "copy"
_VALUES_IN_A_BATCH = 900
_TRIES_FOR_LOCKS = 40

_Migrations = set[tuple[str, str]]


def back_up(file: Path) -> None:
    """The file appears whole or not at all, and holds the site as it was at one moment."""
    live = connections[DEFAULT_DB_ALIAS]
    if live.vendor == "sqlite" and file.exists() and file.samefile(live.settings_dict["NAME"]):
        raise LifeError(f"{file} is the site's own database; name another file")
    with _scratch_file() as draft:
        if live.vendor == "sqlite":
            _clone(live.settings_dict["NAME"], draft)
        else:
            _copy_out_of_postgres(live, draft)
        with closing(sqlite3.connect(draft)) as database:
            database.execute("PRAGMA journal_mode=DELETE")
        with replacing(file) as target, draft.open("rb") as source:
            # It holds password hashes and sessions. A memory stick has no modes to set.
            if Path(target.name).is_file():
                with suppress(OSError):
                    Path(target.name).chmod(0o600)
            shutil.copyfileobj(source, target)


def keep_aside(occasion: str) -> Path:
    back_up(file := name_aside(occasion))
    return file


def name_aside(occasion: str) -> Path:
    folder: Path = settings.DATA_FOLDER / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{occasion}.sqlite3"


@contextmanager
def restorable(file: Path) -> Iterator[Path]:
    """A copy of a backup, checked and brought up to this version."""
    with _scratch_file() as draft:
        shutil.copyfile(file, draft)
        _check(draft, shown=file)
        with _attached(draft) as copy:
            applied, known = migrations_of(copy)
            if applied - known:
                raise LifeError(f"{file} was made by a later version of Lifecomb")
            call_command("migrate", database=_COPY, interactive=False, verbosity=0, skip_checks=True)
        yield draft


def restore(checked: Path) -> None:
    """In one transaction: a running server sees the old site and then the restored one."""
    live = connections[DEFAULT_DB_ALIAS]
    if live.vendor == "sqlite":
        _clone(checked, live.settings_dict["NAME"])
        return
    with _attached(checked) as copy, _every_table_locked(live):
        _replace_rows(copy, live)


def migrations_of(database: BaseDatabaseWrapper) -> tuple[_Migrations, _Migrations]:
    """Those that the database has had, and those that this version knows."""
    loader = MigrationLoader(database)
    return set(loader.applied_migrations), set(loader.disk_migrations)


def _check(file: Path, shown: Path) -> None:
    try:
        with closing(sqlite3.connect(file)) as database:
            sound = database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            ours = database.execute("SELECT 1 FROM django_migrations WHERE app = 'accounts'").fetchone()
    except sqlite3.DatabaseError:
        sound = ours = False
    if not (sound and ours):
        raise LifeError(f"{shown} is not a backup of a Lifecomb site, or is damaged; nothing was changed")


def _clone(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _copy_out_of_postgres(live: BaseDatabaseWrapper, file: Path) -> None:
    applied, known = migrations_of(live)
    if applied != known:
        raise OSError("the database is not at this version: back it up with the version that runs it, or with pg_dump")
    with _attached(file) as copy:
        call_command("migrate", database=_COPY, interactive=False, verbosity=0, skip_checks=True)
        with transaction.atomic(), transaction.atomic(_COPY), live.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _replace_rows(live, copy)


def _models() -> list[type[Model]]:
    return apps.get_models(include_auto_created=True)


def _replace_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Foreign keys are checked at the commit, so the order of the tables is free."""
    quote = target.ops.quote_name
    with target.cursor() as cursor:
        for model in _models():
            table, fields = quote(model._meta.db_table), [each for each in model._meta.fields if not each.generated]
            columns, blanks = ", ".join(quote(str(each.column)) for each in fields), ", ".join(["%s"] * len(fields))
            cursor.execute(f"DELETE FROM {table}")
            rows = model._base_manager.using(source.alias).values_list(*(each.attname for each in fields)).iterator()
            while batch := list(islice(rows, _VALUES_IN_A_BATCH // len(fields))):
                values = [
                    each.get_db_prep_save(value, target)
                    for row in batch
                    for each, value in zip(fields, row, strict=True)
                ]
                cursor.execute(
                    f"INSERT INTO {table} ({columns}) VALUES {', '.join([f'({blanks})'] * len(batch))}", values
                )
        for statement in target.ops.sequence_reset_sql(no_style(), _models()):
            cursor.execute(statement)


@contextmanager
def _every_table_locked(live: BaseDatabaseWrapper) -> Iterator[None]:
    """Readers go on, and writers wait. Backing off before PostgreSQL's deadlock check spares the visitor's request."""
    tables = ", ".join(live.ops.quote_name(model._meta.db_table) for model in _models())
    with transaction.atomic(), live.cursor() as cursor:
        cursor.execute("SET LOCAL lock_timeout = '300ms'")
        for _ in range(_TRIES_FOR_LOCKS):
            try:
                with transaction.atomic():
                    cursor.execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE")
                break
            except OperationalError:
                time.sleep(0.1)
        else:
            raise OSError("the database is too busy to restore into; nothing was changed")
        yield


@contextmanager
def _attached(file: Path) -> Iterator[BaseDatabaseWrapper]:
    connections.settings[_COPY] = connections.configure_settings({DEFAULT_DB_ALIAS: sqlite_at(file)})[DEFAULT_DB_ALIAS]
    try:
        with closing(connections[_COPY]) as copy:
            yield copy
    finally:
        del connections[_COPY], connections.settings[_COPY]


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """In the data folder, since the system's temporary one may be small or in memory."""
    with TemporaryDirectory(dir=settings.DATA_FOLDER) as folder:
        yield Path(folder) / "copy.sqlite3"
