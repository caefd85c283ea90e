"""The operator's environment variables, which start with LIFECOMB_. A bad one is refused by name."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import environ

from lifecomb.errors import LifeError
from lifecomb.web.data_folder import DATABASE_FILE

_Number = TypeVar("_Number", int, float)

env = environ.Env()
env.prefix = "LIFECOMB_"


def positive(name: str, kind: Callable[[str], _Number], default: _Number) -> _Number:
    try:
        if (value := kind(env.str(name, "") or str(default))) > 0:
            return value
    except ValueError:
        pass
    raise LifeError(f"LIFECOMB_{name} must be a number above zero, such as {default}")


def public_url() -> str:
    url: str = env.str("PUBLIC_URL", "").rstrip("/")
    parts = urlsplit(url)
    if url and not (parts.scheme in ("http", "https") and parts.hostname and url == f"{parts.scheme}://{parts.netloc}"):
        raise LifeError("LIFECOMB_PUBLIC_URL must be an address with no path, such as https://life.example.org")
    return url


def sqlite_at(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        # Readers never wait, and a writer takes its lock at once, where waiting for it is safe.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def database(folder: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", "")
    if not url:
        return sqlite_at(folder / DATABASE_FILE)
    if not url.startswith(("postgres://", "postgresql://")):
        raise LifeError("LIFECOMB_DATABASE_URL must start with postgresql://; leave it unset for SQLite")
    if find_spec("psycopg") is None:
        raise LifeError('PostgreSQL needs a driver: in a clone of Lifecomb, run pip install ".[postgres]"')
    return dict(env.db_url_config(url))


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings, or none."""
    url = env.str("EMAIL_URL", "")
    if not url:
        return {}
    if not public_url():
        raise LifeError("LIFECOMB_EMAIL_URL needs LIFECOMB_PUBLIC_URL, for the links in the mail")
    if urlsplit(url).scheme not in env.EMAIL_SCHEMES:
        raise LifeError("LIFECOMB_EMAIL_URL must start with smtp://, smtp+tls:// or smtp+ssl://")
    return dict(env.email_url_config(url))
