"""Reading and writing a visitor's files. These are jobs: a worker can do them."""

from pathlib import Path
from tempfile import TemporaryDirectory

from lifecomb import library
from lifecomb.core import Pattern
from lifecomb.formats.decoding import decode
from lifecomb.limits import Budget, Limits
from lifecomb.notices import notices_to
from lifecomb.render import draw
from lifecomb.web.play.payload import pattern_from_page, pattern_payload


def loaded(body: bytes, rule: str | None, limits: Limits) -> dict[str, object]:
    notices: list[str] = []
    with notices_to(notices.append):
        pattern = library.pattern(decode(body, Budget(limits)), rule, limits=limits)
    return {"pattern": pattern_payload(pattern), "notices": notices}


def exported(body: bytes, kind: str, limits: Limits) -> bytes:
    pattern = pattern_from_page(body)
    Budget(limits).check_cells(pattern.population)
    if kind == "rle":
        return rle_with_notices(pattern).encode()
    with notices_to(lambda _: None), TemporaryDirectory() as folder:
        draw(pattern, file := Path(folder) / f"colony.{kind}", limits=limits)
        return file.read_bytes()


def rle_with_notices(pattern: Pattern) -> str:
    """A download has nowhere else to show a notice, and nothing after the runs is read as cells."""
    notices: list[str] = []
    with notices_to(notices.append):
        runs = pattern.to_rle()
    return runs + "".join(f"#C {notice}\n" for notice in notices)
