"""One page of the gallery. A cursor finds it and nothing is counted, so the last is as quick as the first."""

from dataclasses import dataclass
from typing import NamedTuple

from lifecomb.rules import parse_rule
from lifecomb.web.accounts.models import User
from lifecomb.web.gallery import search
from lifecomb.web.gallery.models import Colony, ColonySet, Like

PAGE_SIZE = 24
LAST_CURSOR = 2**63 - 1

_ORDERS = {"newest": "id", "liked": "standing"}


@dataclass(frozen=True, kw_only=True)
class Wish:
    """What a visitor wants listed. An empty field leaves everything in."""

    q: str = ""
    sort: str = "newest"
    grid: str = ""
    rule: str = ""
    fate: str = ""
    after: int | None = None
    before: int | None = None


class Page(NamedTuple):
    colonies: list[Colony]
    before: int | None
    """The cursor for the page before, if there is one."""
    after: int | None


def listed(viewer: User | None, author: User | None = None) -> ColonySet:
    """The public gallery, or one author's part of it. Authors see their own hidden colonies there."""
    colonies = Colony.objects.select_related("author")
    if author is None:
        return colonies.seen_by(None)
    return colonies.filter(author=author).seen_by(viewer)


def page_of(colonies: ColonySet, wish: Wish, size: int = PAGE_SIZE) -> Page:
    colonies, order = _filtered(colonies, wish), _ORDERS[wish.sort]
    if wish.before is not None:
        found = list(colonies.filter(**{f"{order}__gt": wish.before}).order_by(order)[: size + 1])
        shown, has_earlier, has_later = found[:size][::-1], len(found) > size, True
    else:
        rest = colonies if wish.after is None else colonies.filter(**{f"{order}__lt": wish.after})
        found = list(rest.order_by(f"-{order}")[: size + 1])
        shown, has_earlier, has_later = found[:size], wish.after is not None, len(found) > size
    if not shown:
        return Page([], None, None)
    return Page(
        shown, getattr(shown[0], order) if has_earlier else None, getattr(shown[-1], order) if has_later else None
    )


def liked_among(colonies: list[Colony], viewer: User | None) -> set[int]:
    if viewer is None:
        return set()
    return set(Like.objects.filter(user=viewer, colony__in=colonies).values_list("colony", flat=True))


def _filtered(colonies: ColonySet, wish: Wish) -> ColonySet:
    if wish.rule:
        rule = parse_rule(wish.rule)
        # A rule settles the grid, so no index need hold both.
        if wish.grid not in ("", rule.grid.lattice.value):
            return colonies.none()
        colonies = colonies.filter(notation=rule.notation)
    elif wish.grid:
        colonies = colonies.filter(lattice=wish.grid)
    if wish.fate:
        colonies = colonies.filter(fate=wish.fate)
    return search.matching(colonies, wish.q) if wish.q.strip() else colonies
