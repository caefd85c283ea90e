from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class GalleryConfig(AppConfig):
    name = "lifecomb.web.gallery"
    verbose_name = gettext_lazy("Featured colonies")
