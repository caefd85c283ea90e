"""The site's own user model. Django cannot swap one in later, so it is here from the first migration."""

from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    pass
