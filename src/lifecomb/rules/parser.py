"""From whatever someone wrote to a Rule, or to a refusal that names what they wrote."""

import re
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from lifecomb.errors import ParseError, UnsupportedRule, quoted
from lifecomb.rules import birth_survival, extent, names, transition_map, weighted
from lifecomb.rules.rule import Rule

LONGEST_RULE = 20_000

_TYPED_FOR = str.maketrans("–—−‑／×", "----/x", '"“”\u200b\ufeff')
_OTHER_FAMILIES = {
    r"[bs]?[\d-][a-z\d-]*+/[bs]?[a-z\d-]*+/[cg]?\d+[hv]?|[bs]?/[bs]?[a-z\d-]*+/[cg]?\d+[hv]?"
    r"|g\d+b[a-z\d-]*+|map(?:.{6}|.{22}|.{86})(?:==)?/\d+": "a Generations rule",
    r"w\d+": "a one-dimensional Wolfram rule",
    r".+history": "a History rule with seven states",
    r".+super": "a Super rule with 26 states",
    r"\d+(?:,\d+){4}|r\d+b\d.*": "a Larger than Life rule in a notation other than R2,C0,S6-9,B7-8",
    r"b[\dxyz]*/?s[\dxyz]*l[ev]?": "a rule for a triangular grid",
}


def as_rule(rule: Rule | str) -> Rule:
    if not isinstance(rule, Rule | str):
        raise TypeError(f"a rule is text such as 'B3/S23', not {type(rule).__name__}")
    return rule if isinstance(rule, Rule) else parse_rule(rule)


@lru_cache(maxsize=256)
def parse_rule(text: str) -> Rule:
    """The rule that a notation or a name stands for, on the grid that its suffix gives."""
    if len(text) > LONGEST_RULE:
        raise ParseError(f"the rule {quoted(text)} is longer than {LONGEST_RULE:,} characters")
    written, _, suffix = text.translate(_TYPED_FOR).partition(":")
    rule = _parse_unbounded(written.strip() or ("Life" if suffix else ""))
    if rule.law.next_state(0, 0):
        raise UnsupportedRule(
            f"{quoted(text)} is a B0 rule, where cells are born with no neighbours; those are not supported"
        )
    suffix = "".join(suffix.split())
    return replace(rule, grid=extent.parse(suffix, rule.grid.lattice)) if suffix else rule


def _parse_unbounded(written: str) -> Rule:
    if not written:
        raise ParseError("the rule is empty")
    text = names.notation_for(written) or "".join(written.split())
    if rule := birth_survival.parse(text) or weighted.parse(text):
        return rule
    family = next((name for form, name in _OTHER_FAMILIES.items() if re.fullmatch(form, text.lower())), None)
    if family:
        raise UnsupportedRule(f"{quoted(written)} is {family}, which is not supported")
    if rule := transition_map.parse(text):
        return rule
    known = {name.lower(): name for name in names.NAMED_RULES}
    near = get_close_matches(written[:40].lower(), known, n=1, cutoff=0.75)
    advice = f"did you mean {known[near[0]]}?" if near else "rule tables are not supported"
    raise UnsupportedRule(f"unknown rule {quoted(written)}: it is no notation like B3/S23 or known name; {advice}")


LIFE = parse_rule("B3/S23")
