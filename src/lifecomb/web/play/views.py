"""The first page, and the request by which it loads a pattern."""

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from lifecomb import library
from lifecomb.errors import LifeError
from lifecomb.formats.decoding import decode
from lifecomb.limits import Budget
from lifecomb.notices import notices_to
from lifecomb.rules.names import name_for
from lifecomb.web.play.payload import PAGE_LIMITS, pattern_payload

_FIRST_PATTERNS = {"Life": "Gosper glider gun", "HexLife": "Glider"}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    shelves = {
        rule: [entry.name for entry in library.entries() if name_for(entry.rule.notation) == rule]
        for rule in _FIRST_PATTERNS
    }
    starts = {rule: pattern_payload(library.pattern(name, rule)) for rule, name in _FIRST_PATTERNS.items()}
    return render(request, "play/home.html", {"setup": {"shelves": shelves, "starts": starts}})


@require_POST
def load(request: HttpRequest) -> JsonResponse:
    """The body is a pattern's name, or a file in any format. `?rule=` overrides its rule."""
    notices: list[str] = []
    try:
        with notices_to(notices.append):
            text = decode(request.body, Budget(PAGE_LIMITS))
            pattern = library.pattern(text, request.GET.get("rule") or None, limits=PAGE_LIMITS)
        return JsonResponse({"pattern": pattern_payload(pattern), "notices": notices})
    except RequestDataTooBig:
        return JsonResponse({"error": "the file is over 10 MB; the lifecomb command can run it"}, status=413)
    except LifeError as error:
        return JsonResponse({"error": str(error)}, status=400)
