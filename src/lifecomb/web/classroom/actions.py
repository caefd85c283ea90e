"""Every change that can be made to a class, with who may make it."""

import json

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext

from lifecomb.errors import LifeError
from lifecomb.web.accounts.models import User, folded
from lifecomb.web.classroom.models import Classroom, Pupil, Work, new_code
from lifecomb.web.lesson.activities import Activity
from lifecomb.web.lesson.progress import Fault, Progress
from lifecomb.web.refusals import Forbidden
from lifecomb.web.writing import writing

MOST_CLASSES = 100
MOST_PUPILS = 200

_MOST_FAULTS = 500


def find_own(number: int, teacher: User) -> Classroom:
    """The one place where ownership is checked. To anyone else, staff included, the class does not exist."""
    return get_object_or_404(Classroom, pk=number, teacher=teacher)


@writing()
def create(teacher: User, title: str, activities: list[Activity]) -> Classroom:
    if Classroom.objects.filter(teacher=teacher).count() >= MOST_CLASSES:
        raise LifeError(gettext("an account can hold %(most)s classes; delete one first") % {"most": MOST_CLASSES})
    while Classroom.objects.filter(code=(code := new_code())).exists():
        pass
    plan = [activity.model_dump(mode="json") for activity in activities]
    return Classroom.objects.create(teacher=teacher, title=title, code=code, plan=plan)


@writing()
def delete(classroom: Classroom) -> None:
    """The locks keep a pupil who joins or moves just now from leaving a row behind."""
    list(Classroom.objects.select_for_update().filter(pk=classroom.pk).values_list("pk"))
    list(classroom.pupils.select_for_update().order_by("pk").values_list("pk"))
    classroom.delete()


@writing()
def remove(pupil: Pupil) -> None:
    list(Pupil.objects.select_for_update().filter(pk=pupil.pk).values_list("pk"))
    pupil.delete()


@writing()
def join(code: str, nickname: str, digest: str) -> Pupil:
    """Joining twice from one browser is the same as joining once."""
    classroom = Classroom.objects.select_for_update(no_key=True).filter(code=code, teacher__is_active=True).first()
    if classroom is None or classroom.closed:
        raise LifeError(gettext("no open class has that code; look at it again"))
    pupil = classroom.pupils.filter(folded_name=folded(nickname)).first()
    if pupil is None:
        if classroom.pupils.count() >= MOST_PUPILS:
            raise LifeError(gettext("the class is full"))
        return Pupil.objects.create(classroom=classroom, nickname=nickname, folded_name=folded(nickname), digest=digest)
    if pupil.digest != digest and not pupil.may_move:
        raise LifeError(gettext("that nickname is taken; choose another, or if it is yours, ask your teacher"))
    Pupil.objects.filter(pk=pupil.pk).update(digest=digest, may_move=False)
    return pupil


def check_open(classroom: Classroom) -> None:
    if classroom.closed:
        raise Forbidden(gettext("your teacher has closed the class"))


def progress_of(pupil: Pupil, activity: int) -> Progress:
    work = Work.objects.filter(pupil=pupil, activity=activity).first()
    return Progress.model_validate(work.progress if work else {})


def arrive(pupil: Pupil, activity: int) -> None:
    if pupil.activity != activity:
        with writing():
            Pupil.objects.filter(pk=pupil.pk).update(activity=activity, active=timezone.now())


@writing()
def record(pupil: Pupil, activity: int, progress: Progress, faults: tuple[Fault, ...]) -> bool:
    """Keep the progress after one move. False if another tab's move came first."""
    # This also locks the pupil's row.
    if not Pupil.objects.filter(pk=pupil.pk).update(activity=activity, active=timezone.now()):
        raise Http404
    work = Work.objects.filter(pupil=pupil, activity=activity).first() or Work(pupil=pupil, activity=activity)
    if work.progress.get("turn", 0) + 1 != progress.turn:
        return False
    as_stored = json.loads(json.dumps(faults))
    new = [fault for fault in as_stored if Fault(*fault).cell is None or fault not in work.faults]
    work.progress, work.faults = progress.model_dump(mode="json"), [*work.faults, *new][:_MOST_FAULTS]
    work.save()
    return True
