from django.db import models


class Tally(models.Model):
    """How many times one user or address has done one thing, in the period that runs `until`."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.count} until {self.until}"
