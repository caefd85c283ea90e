import socket
import sqlite3
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

from tests.support import python
from tools.serving import served


def test_serve_sets_up_its_folder_and_keeps_it_between_runs(tmp_path):
    folder, keys = tmp_path / "new" / "folder", []
    for _ in range(2):
        with served(folder) as url:
            assert url.startswith("http://127.0.0.1:")
            for path in ("healthz", "static/icon.svg"):
                with build_opener(ProxyHandler({})).open(url + path) as response:
                    assert response.status == 200
        keys.append((folder / "secret_key").read_text())
    assert keys[0] == keys[1]
    with closing(sqlite3.connect(folder / "lifecomb.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM accounts_user").fetchone() == (0,)
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_port_in_use_gets_advice(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = python("-m", "lifecomb", "serve", "--port", taken.getsockname()[1], "--data", tmp_path, "--no-browser")
    assert result.returncode == 1
    assert "try another --port" in result.stderr


def test_a_damaged_database_is_reported_and_left_alone(tmp_path):
    (tmp_path / "lifecomb.sqlite3").write_text("not a database, but someone's notes" * 99)
    result = python("-m", "lifecomb", "serve", "--port", "0", "--data", tmp_path, "--no-browser")
    assert (result.returncode, "cannot be used" in result.stderr, "Traceback" in result.stderr) == (1, True, False)
    assert (tmp_path / "lifecomb.sqlite3").read_text().startswith("not a database")
