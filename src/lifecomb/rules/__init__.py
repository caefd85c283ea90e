"""Rules: one form for all of them, and the notations and names that people write."""

from lifecomb.rules.parser import LIFE, as_rule, parse_rule
from lifecomb.rules.rule import Law, Rule

__all__ = ["LIFE", "Law", "Rule", "as_rule", "parse_rule"]
