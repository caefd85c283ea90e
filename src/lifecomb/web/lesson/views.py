"""The lesson without a class. Each address shows its page, and takes that page's moves."""

import hashlib
from collections.abc import Mapping
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe
from pydantic import ValidationError

from lifecomb.errors import LifeError
from lifecomb.lesson.hunt import HUNTS
from lifecomb.web.lesson import activities, desk
from lifecomb.web.lesson.activities import CHALLENGE_SIZES, GIVEN, HUNT_TITLES, OWN, USUAL_CHALLENGE, Activity
from lifecomb.web.lesson.progress import Progress, read
from lifecomb.web.refusals import Refusal, explained, explaining_refusals

_page_and_moves = require_http_methods(["GET", "HEAD", "POST"])


class BadStart(Refusal):
    status, code = 400, "bad start"


class Unreadable(Refusal):
    """Its status tells the page to set its stored progress aside."""

    status, code = 422, "unreadable"


@_page_and_moves
def counters(request: HttpRequest) -> HttpResponse:
    here = reverse("lesson")
    choices = [(f"{here}?start={slug}", Activity(kind="counters", slug=slug).title) for slug in GIVEN]
    choices += [
        (f"{here}?start={OWN}", gettext("Your own start")),
        (f"{here}?start={OWN}&rule=HexLife", gettext("Your own start on hexagons")),
    ]
    query = _start_in(request)
    context = {"choices": choices, "chosen": f"{here}?{query}", "query": query, "section": "counters"}
    return _desk(request, _counters_in(request), context)


@require_safe
def demonstration(request: HttpRequest) -> HttpResponse:
    activity, here = _counters_in(request), reverse("demonstration")
    if not activity.cells:
        raise BadStart(gettext("a demonstration needs a start"))
    choices = [(f"{here}?start={slug}", Activity(kind="counters", slug=slug).title) for slug in GIVEN]
    context = {"choices": choices, "chosen": f"{here}?{_start_in(request)}", "section": "demonstration"}
    return desk.page(request, activity, "", context, "lesson/demonstration.html")


@_page_and_moves
def hunt(request: HttpRequest, slug: str = "triplets") -> HttpResponse:
    if slug not in HUNTS:
        raise Http404
    addresses = {each: reverse("hunt", args=[each]) for each in HUNTS}
    following = {"triplets": addresses["tetrominoes"], "tetrominoes": addresses["pentominoes"]}
    context = {
        "choices": [(addresses[each], HUNT_TITLES[each]) for each in HUNTS],
        "chosen": addresses[slug],
        "following": following.get(slug, reverse("challenge")),
        "section": "hunt",
    }
    return _desk(request, activities.hunt_called(slug), context)


@_page_and_moves
def challenge(request: HttpRequest, counters: int = USUAL_CHALLENGE) -> HttpResponse:
    if counters not in CHALLENGE_SIZES:
        raise Http404
    choices = [(reverse("challenge", args=[size]), size) for size in CHALLENGE_SIZES]
    context = {"choices": choices, "chosen": reverse("challenge", args=[counters]), "section": "challenge"}
    return _desk(request, activities.challenge_of(counters), context)


def _start_in(request: HttpRequest) -> str:
    rule = request.GET.get("rule")
    return urlencode({"start": request.GET.get("start") or GIVEN[0]} | ({"rule": rule} if rule else {}))


def _counters_in(request: HttpRequest) -> Activity:
    try:
        return activities.counters_on(request.GET.get("start") or GIVEN[0], request.GET.get("rule", ""))
    except LifeError as error:
        raise BadStart(explained(error)) from None


def _desk(request: HttpRequest, activity: Activity, context: Mapping[str, object]) -> HttpResponse:
    if request.method == "POST":
        return _moved(request, activity)
    start = hashlib.sha256(f"{activity.notation} {activity.cells}".encode()).hexdigest()[:16]
    return desk.page(request, activity, f"{activity.kind}:{activity.slug or activity.goal or start}", context)


@explaining_refusals
def _moved(request: HttpRequest, activity: Activity) -> HttpResponse:
    sent = read(request.body)
    try:
        progress = Progress.model_validate({} if sent.progress is None else sent.progress)
    except ValidationError:
        raise Unreadable(gettext("the work that this browser kept cannot be read")) from None
    result = desk.play(request, activity, progress, sent.move)
    return JsonResponse(desk.answer(activity, progress, result) | {"progress": progress.model_dump()})
