"""The way from a request to the workers."""

from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

from django.http import HttpRequest

from lifecomb.errors import LimitExceeded
from lifecomb.limits import MEGABYTE, Limits
from lifecomb.web import workers
from lifecomb.web.throttle.rates import HEAVY_WORK
from lifecomb.web.throttle.shares import FairShare

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_SMALL_BODY = 32_000
_SMALL_LIMITS = Limits(seconds=0.1, memory=20 * MEGABYTE, cells=50_000)
_SHARE = FairShare(each=2, together=6)


def in_worker(
    request: HttpRequest, job: Callable[_Arguments, _Result], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> _Result:
    """The job's result, if the visitor is within their rate and their share, and the workers have room."""
    # Being told to come back costs nothing, or a class would use up its rate by waiting.
    workers.for_visitors.check_room()
    with _SHARE.place(request):
        HEAVY_WORK.spend(request)
        return workers.for_visitors.run(job, *args, **kwargs)


def here_if_small(request: HttpRequest, job: Callable[[Limits], _Result], limits: Limits) -> _Result:
    """Most files take a millisecond, and need wait for no one. A short one can unpack to anything, hence the trial."""
    if len(request.body) <= _SMALL_BODY:
        with suppress(LimitExceeded):
            return job(_SMALL_LIMITS)
    return in_worker(request, job, limits)
