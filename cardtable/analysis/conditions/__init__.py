"""Parses, formats and evaluates conditions such as "N: 15-17 hcp, balanced; S: 4+ hearts or 4+ spades"."""

from cardtable.analysis.conditions.parser import ConditionSyntaxError, parse_conditions
from cardtable.analysis.conditions.syntax_tree import (
    Conditions,
    collect_warnings,
    format_conditions,
    matches_conditions,
)

__all__ = [
    "ConditionSyntaxError",
    "Conditions",
    "collect_warnings",
    "format_conditions",
    "matches_conditions",
    "parse_conditions",
]
