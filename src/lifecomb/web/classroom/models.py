"""A class, its pupils, and each pupil's work on each activity. Deleting any of them deletes what hangs on it."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from lifecomb.web.codes import random_code
from lifecomb.web.lesson.activities import Activity

LONGEST_TITLE = 80
LONGEST_NICKNAME = 30
CODE_LENGTH = 6


def new_code() -> str:
    return random_code(CODE_LENGTH).upper()


class Classroom(models.Model):
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="classrooms")
    title = models.CharField(max_length=LONGEST_TITLE)
    code = models.CharField(max_length=16, unique=True)
    plan = models.JSONField()
    """A list of Activity, which never changes, since work refers to one by its number."""
    closed = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("classroom", args=[self.pk])

    @property
    def pupils(self) -> models.QuerySet["Pupil"]:
        return Pupil.objects.filter(classroom=self)

    @property
    def activities(self) -> dict[int, Activity]:
        return {number: Activity.model_validate(stored) for number, stored in enumerate(self.plan, 1)}


class Pupil(models.Model):
    """One pupil or one pair, known by a nickname and by a secret in their browser's cookie."""

    classroom = models.ForeignKey(Classroom, models.CASCADE)
    nickname = models.CharField(max_length=LONGEST_NICKNAME)
    folded_name = models.TextField()
    digest = models.CharField(max_length=64, db_index=True)
    """Of the browser's secret."""
    may_move = models.BooleanField(default=False)
    """The teacher has said that the next to join under this nickname is the same pupil, on another device."""
    activity = models.PositiveSmallIntegerField(default=1)
    active = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["classroom", "folded_name"], name="one_nickname_a_class"),)

    def __str__(self) -> str:
        return self.nickname

    def get_absolute_url(self) -> str:
        return reverse("desk", args=[self.pk, self.activity])


class Work(models.Model):
    pupil_id: int
    pupil = models.ForeignKey(Pupil, models.CASCADE, db_index=False)
    activity = models.PositiveSmallIntegerField()
    progress = models.JSONField(default=dict)
    faults = models.JSONField(default=list)
    """A list of Fault. A mistake that is checked twice at one cell is there once."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=["pupil", "activity"], name="one_work_an_activity"),)

    def __str__(self) -> str:
        return f"{self.pupil}, activity {self.activity}"
