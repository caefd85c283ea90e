"""What a visitor asks of a soup search."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lifecomb.analysis.search.tally import Plan
from lifecomb.analysis.soups import checked_seed, symmetries_for
from lifecomb.errors import LifeError
from lifecomb.grid import Lattice
from lifecomb.rules import Rule, parse_rule
from lifecomb.web.discover import searching
from lifecomb.web.refusals import explained

# Bigger soups on hexagons nearly all explode.
_USUAL_SIZES = {Lattice.SQUARE: 16, Lattice.HEX: 6}
_FULLEST = "most"


class SearchForm(forms.Form):
    rule = forms.CharField(
        label=_("Rule"),
        initial="Life",
        max_length=300,
        widget=forms.TextInput({"list": "rule-names", "autocapitalize": "off", "spellcheck": "false"}),
    )
    side = forms.IntegerField(
        label=_("Size of a soup"),
        required=False,
        min_value=2,
        max_value=searching.LARGEST_SOUP,
        widget=forms.NumberInput({"placeholder": _("Automatic")}),
    )
    symmetry = forms.ChoiceField(
        label=_("Symmetry"),
        required=False,
        choices=[("C1", _("None")), ("C2", _("Half turn")), ("D2", _("Mirror")), (_FULLEST, _("Snowflake"))],
    )
    seed = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_rule(self) -> Rule:
        try:
            return parse_rule(self.cleaned_data["rule"])
        except LifeError as error:
            raise forms.ValidationError(explained(error)) from None

    def clean(self) -> dict[str, Any]:
        asked = self.cleaned_data
        if self.errors:
            return asked
        rule, symmetry = asked["rule"], asked["symmetry"] or "C1"
        size = asked["side"] or min(filter(None, (_USUAL_SIZES[rule.grid.lattice], rule.grid.width, rule.grid.height)))
        try:
            checked_seed(asked["seed"])
            symmetry = symmetries_for(rule)[-1] if symmetry == _FULLEST else symmetry
            plan = Plan.of(rule, size, 0.5, symmetry, searching.GENERATIONS, searching.CELLS)
        except LifeError as error:
            raise forms.ValidationError(explained(error)) from None
        return asked | {"plan": plan}
