"""Running, identifying and converting."""

from typing import Any

from django.http import HttpRequest
from ninja import Router

from lifecomb.web.api import jobs, shapes
from lifecomb.web.api.tokens import ANYONE
from lifecomb.web.heavy import in_worker

router = Router(tags=["Patterns"])


@router.post("/run", response={200: shapes.Written, **shapes.REFUSALS}, **ANYONE)
def run(request: HttpRequest, body: shapes.Run) -> dict[str, Any]:
    """The pattern that many generations later."""
    return in_worker(request, jobs.written, body.pattern, body.rule, int(body.generations), body.format)


@router.post("/identify", response={200: shapes.Identity, **shapes.REFUSALS}, **ANYONE)
def identify(request: HttpRequest, body: shapes.Source) -> dict[str, Any]:
    """What becomes of the pattern, and its name if it has one. When the time runs out, the fate is `undecided`."""
    found = in_worker(request, jobs.identified, body.pattern, body.rule)
    return found | {"fate": shapes.Fate.of(found["fate"])}


@router.post("/convert", response={200: shapes.Written, **shapes.REFUSALS}, **ANYONE)
def convert(request: HttpRequest, body: shapes.Conversion) -> dict[str, Any]:
    """The pattern in another format. The notices say what that format cannot hold."""
    return in_worker(request, jobs.written, body.pattern, body.rule, 0, body.format)
