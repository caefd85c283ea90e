"""Reading reports, and hiding colonies."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from lifecomb.web.accounts.admin import suspend
from lifecomb.web.accounts.models import User
from lifecomb.web.gallery.actions import set_hidden
from lifecomb.web.gallery.models import Colony, Report
from lifecomb.web.moderation import Moderation


def _pictured(colony: Colony) -> str:
    picture = reverse("thumbnail", args=[colony.code], query={"v": colony.revision})
    link = '<a href="{}"><img src="{}" alt="{}" width="64" height="64"></a>'
    return format_html(link, colony.get_absolute_url(), picture, colony.title)


@admin.register(Colony)
class ColonyAdmin(Moderation):
    list_display = ("title", "picture", "author", "created", "likes", "hidden")
    list_select_related = ("author",)
    list_filter = ("hidden",)
    search_fields = ("=code", "title", "author__username")
    fields = ("picture", "title", "description", "author", "rule", "created", "likes", "hidden")
    actions = ("hide", "show")

    @admin.display(description=_("Picture"))
    def picture(self, colony: Colony) -> str:
        return _pictured(colony)

    @admin.action(description=_("Hide the colonies"))
    def hide(self, request: HttpRequest, colonies: QuerySet[Colony]) -> None:
        self.record(request, set_hidden(colonies, hidden=True))

    @admin.action(description=_("Show the colonies again"))
    def show(self, request: HttpRequest, colonies: QuerySet[Colony]) -> None:
        self.record(request, set_hidden(colonies, hidden=False))


@admin.register(Report)
class ReportAdmin(Moderation):
    """The list holds the reports that are still open. Each action closes those it is used on."""

    list_display = ("colony", "picture", "author", "reason", "user", "created")
    fields = ("colony", "picture", "reason", "user", "created")
    list_select_related = ("colony__author", "user")
    actions = ("hide", "suspend", "dismiss")

    @admin.display(description=_("Picture"))
    def picture(self, report: Report) -> str:
        return _pictured(report.colony)

    @admin.display(description=_("Author"))
    def author(self, report: Report) -> str:
        return str(report.colony.author)

    @admin.action(description=_("Hide the colonies"))
    def hide(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.record(request, set_hidden(Colony.objects.filter(pk__in=reports.values("colony")), hidden=True))
        reports.delete()

    @admin.action(description=_("Suspend the colonies’ authors"))
    def suspend(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.record(request, suspend(User.objects.filter(pk__in=reports.values("colony__author"))))
        reports.filter(colony__author__is_active=False).delete()

    @admin.action(description=_("Dismiss the reports"))
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.record(request, reports.delete()[0])
