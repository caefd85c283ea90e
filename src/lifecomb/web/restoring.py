"""Putting a backup in the place of a site's data, without losing that data."""

import sqlite3
from pathlib import Path

from django.db import connection

from lifecomb.web import backups, opening


def restore(file: Path) -> Path | None:
    """What the site held until now is kept, and the file that it is in is returned."""
    with backups.restorable(file) as checked:
        if connection.vendor == "sqlite":
            kept = _keep_sqlite()
        else:
            opening.migrate()
            kept = backups.keep_aside("before-restoring")
        backups.restore(checked)
    return kept


def _keep_sqlite() -> Path | None:
    live = Path(connection.settings_dict["NAME"])
    if not live.exists():
        return None
    try:
        return backups.keep_aside("before-restoring")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
    # A damaged database is the best reason to restore. It cannot be read, so it is moved whole.
    kept = backups.name_aside("damaged")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{live}{suffix}")).exists():
            part.rename(f"{kept}{suffix}")
    return kept
