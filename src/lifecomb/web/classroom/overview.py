"""What the teacher sees: who is where, who is stuck, and the mistakes by kind and by place."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lifecomb.engine.reference import next_generation
from lifecomb.grid import Cell
from lifecomb.lesson.hunt import HUNTS
from lifecomb.web.classroom.models import Classroom, Pupil, Work
from lifecomb.web.discover import wording
from lifecomb.web.lesson import pictures
from lifecomb.web.lesson.activities import Activity
from lifecomb.web.lesson.progress import Fault, Progress

FAULTS = {
    "counted_blue": _("Counted blue counters"),
    "left_out_red": _("Left out counters marked red"),
    "forgot_diagonals": _("Forgot the diagonals"),
    "forgot_far": _("Forgot the points of the star"),
    "counted_itself": _("Counted the counter itself"),
    "missed_death": _("Missed a death"),
    "false_death": _("Marked a survivor red"),
    "missed_birth": _("Missed a birth"),
    "false_birth": _("Marked a birth where there is none"),
    "red_on_empty": _("Put red on an empty cell"),
    "blue_on_white": _("Put blue on a white counter"),
    "apart": _("Drew counters that do not touch"),
    "repeat": _("Drew a shape already found"),
}

_FAILURES_WHEN_STUCK = 3
_QUIET_WHEN_STUCK = timedelta(minutes=4)
_MOST_MAPS = 8


class Effort(NamedTuple):
    """One pupil on one activity."""

    activity: Activity
    progress: Progress
    faults: list[Fault]

    @property
    def score(self) -> int:
        """Generations predicted, shapes found, or the longest life."""
        progress = self.progress
        if self.activity.kind == "challenge":
            return progress.records[0].generations if progress.records else 0
        return len(progress.finds) if self.activity.kind == "hunt" else progress.furthest

    @property
    def goal(self) -> int | None:
        if self.activity.kind == "hunt":
            return len(HUNTS[self.activity.slug].shapes)
        return self.activity.goal if self.activity.kind == "counters" else None

    @property
    def summary(self) -> str:
        if not self.progress.turn:
            return gettext("No answer yet")
        if self.activity.kind == "challenge":
            return gettext("Best: %(generations)s") % {"generations": wording.generations(self.score)}
        if self.progress.finished:
            return gettext("Finished")
        text = gettext("Shapes: %(score)s of %(goal)s")
        if self.activity.kind == "counters":
            text = gettext("Generations: %(score)s of %(goal)s")
        return text % {"score": self.score, "goal": self.goal}


class Row(NamedTuple):
    pupil: Pupil
    efforts: dict[int, Effort]
    stuck: str
    """Why, or nothing."""

    @property
    def now(self) -> Effort:
        return self.efforts[self.pupil.activity]

    @property
    def mistakes(self) -> int:
        return sum(len(effort.faults) for effort in self.efforts.values())


class Common(NamedTuple):
    label: str
    times: int
    pupils: int


class Map(NamedTuple):
    title: str
    generation: int
    mistakes: int
    picture: pictures.Picture


def rows(classroom: Classroom) -> list[Row]:
    """By nickname."""
    activities, now = classroom.activities, timezone.now()
    works = {(work.pupil_id, work.activity): work for work in Work.objects.filter(pupil__classroom=classroom)}
    found = []
    for pupil in classroom.pupils.order_by("folded_name"):
        efforts = {number: _effort(each, works.get((pupil.pk, number))) for number, each in activities.items()}
        stuck = "" if classroom.closed else _trouble(efforts[pupil.activity].progress, pupil.active, now)
        found.append(Row(pupil, efforts, stuck))
    return found


def commonest(rows: list[Row]) -> list[Common]:
    each = [[fault.kind for effort in row.efforts.values() for fault in effort.faults] for row in rows]
    times = Counter(kind for kinds in each for kind in kinds)
    pupils = Counter(kind for kinds in each for kind in set(kinds))
    return [Common(str(FAULTS[kind]), count, pupils[kind]) for kind, count in times.most_common()]


def maps(classroom: Classroom, rows: list[Row]) -> list[Map]:
    """The boards with the most mistakes, and at each cell how many pupils erred. Pupils' own starts share no board."""
    activities = classroom.activities
    places: dict[tuple[int, int], Counter[Cell]] = defaultdict(Counter)
    for number, effort in (each for row in rows for each in row.efforts.items()):
        for generation, cell in {(fault.generation, fault.cell) for fault in effort.faults}:
            if cell and generation is not None and effort.activity.cells:
                places[number, generation][cell] += 1
    worst = sorted(places, key=lambda board: (-places[board].total(), board))[:_MOST_MAPS]
    return [_map(activities[number], generation, places[number, generation]) for number, generation in sorted(worst)]


def _map(activity: Activity, generation: int, counts: Counter[Cell]) -> Map:
    white, rule = frozenset(activity.cells), activity.rule
    for _step in range(generation):
        white = next_generation(white, rule)
    return Map(activity.title, generation, counts.total(), pictures.of_mistakes(rule, white, counts))


def _effort(activity: Activity, work: Work | None) -> Effort:
    if work is None:
        return Effort(activity, Progress(), [])
    faults = [Fault(kind, generation, cell and tuple(cell)) for kind, generation, cell in work.faults]
    return Effort(activity, Progress.model_validate(work.progress), faults)


def _trouble(progress: Progress, active: datetime, now: datetime) -> str:
    if progress.failures >= _FAILURES_WHEN_STUCK:
        return gettext("Wrong answers in a row: %(count)s") % {"count": progress.failures}
    if not progress.finished and now - active >= _QUIET_WHEN_STUCK:
        return gettext("No answer for %(minutes)s min") % {"minutes": (now - active) // timedelta(minutes=1)}
    return ""
