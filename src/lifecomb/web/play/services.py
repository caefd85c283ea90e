"""What the pages' scripts ask of the server."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from lifecomb import library
from lifecomb.errors import LifeError, LimitExceeded, ParseError, UnsupportedRule
from lifecomb.formats.decoding import decode
from lifecomb.limits import Budget
from lifecomb.notices import notices_to
from lifecomb.render import draw
from lifecomb.rules import parse_rule
from lifecomb.web.play import figures, shelves, tuning
from lifecomb.web.play.payload import PAGE_LIMITS, pattern_from_page, pattern_payload, rule_payload

_MEDIA_TYPES = {"rle": "text/plain; charset=utf-8", "png": "image/png", "gif": "image/gif"}

_View = Callable[[HttpRequest], HttpResponse]


def _explained(error: LifeError) -> str:
    """The kind of trouble and its place in the visitor's language, around the library's own words."""
    if isinstance(error, LimitExceeded):
        return gettext("it is too big for this page (%(cause)s)") % {"cause": error}
    if isinstance(error, UnsupportedRule):
        return gettext("that rule cannot be run (%(cause)s)") % {"cause": error}
    if isinstance(error, ParseError) and error.line:
        place = gettext("the pattern cannot be read at line %(line)s, column %(column)s: %(cause)s")
        return place % {"line": error.line, "column": error.column, "cause": error.cause}
    return str(error)


def _explaining_refusals(view: _View) -> _View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        try:
            return view(request)
        except RequestDataTooBig:
            return JsonResponse(
                {"error": gettext("the file is over 10 MB; the lifecomb command can run it")}, status=413
            )
        except LifeError as error:
            return JsonResponse({"error": _explained(error)}, status=400)

    return guarded


@require_POST
@_explaining_refusals
def load(request: HttpRequest) -> HttpResponse:
    """The body is a pattern's name, or a file in any format. `?rule=` overrides its rule."""
    notices: list[str] = []
    with notices_to(notices.append):
        text = decode(request.body, Budget(PAGE_LIMITS))
        pattern = library.pattern(text, request.GET.get("rule") or None, limits=PAGE_LIMITS)
    return JsonResponse({"pattern": pattern_payload(pattern), "notices": notices})


@require_safe
def sample(request: HttpRequest) -> HttpResponse:
    return JsonResponse(shelves.card_for(request.GET.get("slug", "")).payload())


@require_safe
@_explaining_refusals
def rule(request: HttpRequest) -> HttpResponse:
    """The compiled rule for `?text=`, or for the numbers of one of HexLife's family."""
    query = request.GET.dict()
    return JsonResponse(rule_payload(parse_rule(query["text"]) if "text" in query else tuning.rule_for(query)))


@require_POST
@_explaining_refusals
def export(request: HttpRequest) -> HttpResponse:
    kind, pattern, notices = request.GET.get("kind", ""), pattern_from_page(request.body), list[str]()
    if kind not in _MEDIA_TYPES:
        raise LifeError(gettext("a colony can be saved as RLE, PNG or GIF"))
    Budget(PAGE_LIMITS).check_cells(pattern.population)
    with notices_to(notices.append), TemporaryDirectory() as folder:
        if kind == "rle":
            runs = pattern.to_rle()
            # A download has nowhere else to show a notice, and nothing after the runs is read as cells.
            content = (runs + "".join(f"#C {notice}\n" for notice in notices)).encode()
        else:
            draw(pattern, file := Path(folder) / f"colony.{kind}", limits=PAGE_LIMITS)
            content = file.read_bytes()
    return HttpResponse(
        content, _MEDIA_TYPES[kind], headers={"Content-Disposition": f"attachment; filename=colony.{kind}"}
    )


@require_safe
@cache_control(max_age=24 * 3600)
def picture(request: HttpRequest, slug: str) -> HttpResponse:
    return HttpResponse(figures.thumbnail(shelves.card_for(slug).pattern), "image/svg+xml")
