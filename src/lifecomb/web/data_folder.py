"""The folder that holds a site's database and secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from lifecomb.errors import LifeError

DATABASE_FILE = "lifecomb.sqlite3"


def data_folder(*, make: bool = True) -> Path:
    folder = Path(os.environ.get("LIFECOMB_DATA_DIR") or user_data_path("lifecomb", appauthor=False))
    folder = folder.expanduser().resolve()
    if make:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """The key in the folder, made on first use. Servers that start together all get the same one."""
    path = folder / "secret_key"
    if not path.exists():
        descriptor, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(descriptor, "w") as stream:
            stream.write(secrets.token_urlsafe(50))
        try:
            # A link appears whole, and only if the name is free.
            with suppress(FileExistsError):
                os.link(draft, path)
        except OSError:
            Path(draft).replace(path)  # A memory stick's file system has no links.
        Path(draft).unlink(missing_ok=True)
    key = path.read_text(encoding="utf-8").strip()
    if not key:
        raise LifeError(f"{path} is empty; delete it, and a new key will be made")
    return key
