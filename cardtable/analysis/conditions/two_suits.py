"""Terms such as "5-5 minor" and "5-4 major", by which players mean the lengths of two suits, and not a range."""

import re

from cardtable.analysis.conditions.syntax_tree import HOLDERS
from cardtable.localization import N_, _, ngettext

_TWO_LENGTHS_PATTERN = re.compile(r"([0-9])([-–/=]?)([0-9])(?:in)?(?:the|both)?(major|minor|anysuit)(s?)")
# "0-0 major" stays a range, since every hand has at least 0 cards in both majors.
_EQUAL_LENGTHS = re.compile(r"([1-9][0-9]?)[-–]\1(?:in)?(?:the|both)?(major|minor)s?")
_SHAPE_TEMPLATES = {"major": "{}={}=x=x", "minor": "x=x={}={}", "anysuit": "{}{}xx"}
# Translators: {syntax} is in the condition language, which is not translated.
_ADVICE_BY_GROUP = {
    "major": N_('for {first_length}-{second_length} in both majors, write "{syntax}"'),
    "minor": N_('for {first_length}-{second_length} in both minors, write "{syntax}"'),
    "anysuit": N_('for {first_length}-{second_length} in two suits, write "{syntax}"'),
}


def parse_equal_lengths(term_text: str) -> tuple[int, str] | None:
    """Return the length and "major" or "minor" for a term such as "5-5 minor", or None for any other term."""
    match = _EQUAL_LENGTHS.fullmatch("".join(term_text.lower().split()))
    return (int(match[1]), match[2]) if match else None


def suggest_two_suit_syntax(holder: str, term_text: str) -> str:
    """Return advice on asking for two suits' lengths, or "" unless `term_text` looks like such a request."""
    match = _TWO_LENGTHS_PATTERN.fullmatch("".join(term_text.lower().split()))
    if not match:
        return ""
    first_length, second_length = int(match[1]), int(match[3])
    separator, group, is_plural = match[2], match[4], bool(match[5])
    is_real_range = separator in ("-", "–") and first_length < second_length and not is_plural
    if is_real_range or not 0 < first_length + second_length <= 13 or not (separator or is_plural):
        return ""
    if len(HOLDERS[holder]) > 1:
        count = first_length + second_length
        advice = ngettext(
            'for a fit of {count} card, write "{syntax}"', 'for a fit of {count} cards, write "{syntax}"', count
        )
        return advice.format(count=count, syntax=f"{count} {group.replace('anysuit', 'any suit')}")
    shapes = [_SHAPE_TEMPLATES[group].format(first_length, second_length)]
    if first_length != second_length and group != "anysuit":
        shapes.append(_SHAPE_TEMPLATES[group].format(second_length, first_length))
    advice = _(_ADVICE_BY_GROUP[group])
    return advice.format(first_length=first_length, second_length=second_length, syntax=" or ".join(shapes))
