"""Parses one term of a condition, such as "5+ hearts"."""

import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

from cardtable.analysis.conditions.syntax_tree import (
    BALANCED,
    CARDS,
    CONTROLS,
    HCP,
    HOLDERS,
    LOSERS,
    MAKES,
    MAX_BY_MEASURE,
    PATTERN,
    QUALITY,
    QUIET,
    SHAPE,
    SHAPE_BASE,
    AllOf,
    AnyOf,
    Condition,
    Losers,
    Makes,
    Term,
)
from cardtable.analysis.conditions.two_suits import parse_equal_lengths, suggest_two_suit_syntax
from cardtable.errors import InvalidInputError
from cardtable.localization import _, ngettext
from cardtable.model.calls import STRAIN_BY_NAME, Bid, Strain
from cardtable.model.cards import ACE, CARD_BY_NOTATION, NEW_DECK, QUEEN, RANK_LETTERS, SUITS, Card, Suit
from cardtable.model.hands import get_card_points

EXAMPLES = "15-17 hcp, 5+ spades, 4+ major, balanced, 5=4=3=1 or has SA SK"
SHAPE_WEIGHTS = tuple(SHAPE_BASE**card.suit for card in NEW_DECK)
_STOPPER = "stopper"
_SUIT_BY_NAME = {
    word: suit
    for suit in SUITS
    for word in (suit.name.lower(), suit.name.lower()[:-1], suit.symbol, suit.letter.lower())
}
_SUIT_GROUPS = {"major": SUITS[:2], "minor": SUITS[2:], "any suit": SUITS}
_COMPARISONS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le, "=": operator.eq}
_POINTS_REGEX = "(?:hcps?|points?|pts)"
_RANGE_PATTERN = re.compile(r"([0-9]{1,3})(?:(\+)|[-–]([0-9]{1,3}))?((?:[^\W\d]|[♠♥♦♣]).*)")
_SHAPE_PATTERN = re.compile(r"[0-9x]{4}|(?:[0-9]{1,2}|x)([=-])(?:[0-9]{1,2}|x)(\1(?:[0-9]{1,2}|x)){2}")
_CARD_PATTERN = re.compile("[SHDC♠♥♦♣](?:10|[2-9TJQKA])|(?:10|[2-9TJQKA])[SHDC♠♥♦♣]|[^ ]{1,2}")
_MAKES_PATTERN = re.compile("(?:can)?makes?(.*)")
_SHORT_CONTRACT_PATTERN = re.compile("[1-7] *(?:nt|[nshdc♠♥♦♣])", re.IGNORECASE)


class TermSyntaxError(InvalidInputError):
    """An invalid term. The parser formats the translated `template` with `values`, and the term's source as {text}."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values


class _Range(NamedTuple):
    low: int
    high: int | None

    def to_totals(self, maximum: int) -> frozenset[int]:
        upper_bound = maximum if self.high is None else min(self.high, maximum)
        return frozenset(range(self.low, upper_bound + 1))

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.low}+"
        if self.high == self.low:
            return str(self.low)
        return f"{self.low}-{self.high}"


def parse_term(holder: str, term_text: str) -> Condition:
    advice = suggest_two_suit_syntax(holder, term_text)
    if equal_lengths := parse_equal_lengths(term_text):
        min_length, group = equal_lengths
        text = f"{min_length}-{min_length} {group}"
        parts = tuple(_build_length_term(holder, _Range(min_length, None), suit) for suit in _SUIT_GROUPS[group])
        may_mean_fit = advice and len(HOLDERS[holder]) > 1
        note = f'"{text}" counts each {group} in the two hands together: {advice}' if may_mean_fit else ""
        return AllOf(holder, text, parts, warning=note)
    if not advice:
        return _parse_plain_term(holder, term_text)
    try:
        term = _parse_plain_term(holder, term_text)
    except TermSyntaxError:
        raise TermSyntaxError(_('"{text}" is not a condition: {advice}'), advice=advice) from None
    warning = _('"{text}" is read as a range, so one such suit of exactly {length} cards is enough: {advice}')
    text, length = " ".join(term_text.split()), term.text.split()[0]
    return replace(term, warning=warning.format(text=text, length=length, advice=advice))


def parse_term_after_makes(holder: str, term_text: str, is_alternative: bool) -> Condition:
    """Parse the term that follows a `makes` term. In "makes 4S or 4H", 4H is a contract, and not a length."""
    if is_alternative and _SHORT_CONTRACT_PATTERN.fullmatch(term_text):
        return parse_term(holder, f"{MAKES} {term_text}")
    term = parse_term(holder, term_text)
    try:
        contract = _parse_makes(holder, "".join(term_text.lower().split()))
    except TermSyntaxError:
        return term
    warning = _('"{text}" is read as the length of a suit: for the contract, write "{suggestion}"')
    return replace(term, warning=warning.format(text=term_text, suggestion=contract.text))


def _parse_makes(holder: str, contract: str) -> Makes:
    level, name = contract[:1], contract[1:]
    strain = STRAIN_BY_NAME.get(name.upper())
    if name in _SUIT_BY_NAME:
        strain = Strain.from_trumps(_SUIT_BY_NAME[name])
    elif re.fullmatch("no-?trumps?", name):
        strain = Strain.NO_TRUMPS
    if strain is None or not re.fullmatch("[1-7]", level):
        message = _('"{text}" needs one contract from 1C to 7NT, with no double, as in makes 4S or makes 3NT')
        raise TermSyntaxError(message)
    bid = Bid(int(level), strain)
    return Makes(holder, f"{MAKES} {bid.code}", bid)


def _parse_plain_term(holder: str, term_text: str) -> Condition:
    normalised_text = "".join(term_text.lower().split())
    if normalised_text.startswith(CARDS):
        return _parse_cards(holder, normalised_text.removeprefix(CARDS).upper())
    if makes_match := _MAKES_PATTERN.fullmatch(normalised_text):
        return _parse_makes(holder, makes_match[1])
    if normalised_text in (BALANCED, "bal"):
        return _build_shape_term(holder, BALANCED, SHAPE, [(4, 3, 3, 3), (4, 4, 3, 2), (5, 3, 3, 2)])
    if normalised_text == QUIET:
        return _build_quiet_condition(holder)
    if normalised_text.startswith(_STOPPER):
        suit = _parse_suit(normalised_text.removeprefix(_STOPPER).removeprefix("in"), "stopper in clubs")
        return _build_stopper_condition(holder, suit)
    if _SHAPE_PATTERN.fullmatch(normalised_text):
        return _parse_shape(holder, normalised_text)
    ascii_text = normalised_text.replace("≥", ">=").replace("≤", "<=")
    if comparison_match := re.fullmatch("([^<>=0-9]*)([<>]=?|=)([^<>=]*)", ascii_text):
        return _parse_comparison(holder, *comparison_match.groups())
    if re.search(r"[0-9]\s+[0-9]", term_text) or not (range_match := _RANGE_PATTERN.fullmatch(normalised_text)):
        if normalised_text in _SUIT_BY_NAME or normalised_text in (HCP, CONTROLS, LOSERS, *_SUIT_GROUPS):
            message = _('"{text}" needs a range of its own, as in {example}')
            raise TermSyntaxError(message, example=f"4+ {normalised_text}")
        keywords = [BALANCED, QUIET, f"{MAKES} 4S", *(f"stopper in {suit.name.lower()}" for suit in SUITS)]
        if suggestion := _suggest_correction(normalised_text, keywords):
            message = _('"{text}" is not a condition (did you mean "{suggestion}"?): write one like {examples}')
        else:
            message = _('"{text}" is not a condition: write one like {examples}')
        raise TermSyntaxError(message, suggestion=suggestion, examples=EXAMPLES)
    low = int(range_match[1])
    high = None if range_match[2] else int(range_match[3] or low)
    if high is not None and high < low:
        raise TermSyntaxError(_('"{text}" runs backwards: write {suggestion}'), suggestion=f"{high}-{low}")
    return _parse_range_term(holder, _Range(low, high), range_match[4])


def _parse_range_term(holder: str, value_range: _Range, measure_text: str) -> Condition:
    if re.fullmatch(_POINTS_REGEX, measure_text):
        return _build_sum_term(holder, value_range, HCP, HCP, get_card_points)
    if measure_text in _SUIT_BY_NAME:
        return _build_length_term(holder, value_range, _SUIT_BY_NAME[measure_text])
    for name, suits in _SUIT_GROUPS.items():
        if measure_text == name.replace(" ", ""):
            return AnyOf(
                holder, f"{value_range} {name}", tuple(_build_length_term(holder, value_range, suit) for suit in suits)
            )
    if measure_text in (CONTROLS, "control"):
        return _build_sum_term(holder, value_range, CONTROLS, CONTROLS, lambda card: max(0, card.rank - QUEEN))
    if measure_text in (LOSERS, "loser"):
        _require_single_hand(holder)
        return Losers(holder, f"{value_range} {LOSERS}", value_range.to_totals(12))
    if match := re.fullmatch(f"{_POINTS_REGEX}in(.*)", measure_text):
        suit = _parse_suit(match[1], "5+ hcp in spades")
        return _build_quality_term(holder, value_range, "hcp in", suit, get_card_points)
    if match := re.fullmatch("of(?:the)?top([0-9]*)(?:in)?(.*)", measure_text):
        suit = _parse_suit(match[2], "2+ of top 3 hearts")
        top_count = int(match[1] or 0)
        if not 1 <= top_count <= 13:
            raise TermSyntaxError(_('"{text}" needs a number from 1 to 13 after top, as in 2+ of top 3 hearts'))
        return _build_quality_term(
            holder, value_range, f"of top {top_count}", suit, lambda card: int(card.rank > ACE - top_count)
        )
    if re.search("[0-9]", measure_text) and "top" not in measure_text:
        raise TermSyntaxError(_('"{text}" runs two terms together: put a comma or "or" between them'))
    if suggestion := _suggest_correction(measure_text, [*MAX_BY_MEASURE, *_SUIT_GROUPS, CONTROLS, LOSERS]):
        message = _(
            '"{text}" needs hcp, a suit, major, minor, any suit, controls, losers or of top 3 after its range '
            '(did you mean "{suggestion}"?)'
        )
    else:
        # Translators: the keywords of the condition language (hcp, major, any suit, has, makes…) stay in English.
        message = _('"{text}" needs hcp, a suit, major, minor, any suit, controls, losers or of top 3 after its range')
    raise TermSyntaxError(message, suggestion=suggestion)


def _suggest_correction(word: str, candidates: Iterable[str]) -> str:
    return "".join(get_close_matches(word, list(candidates), n=1))


def _parse_suit(word: str, example: str) -> Suit:
    if word in _SUIT_BY_NAME:
        return _SUIT_BY_NAME[word]
    if suggestion := _suggest_correction(word, (suit.name.lower() for suit in SUITS)):
        message = _('"{text}" needs a suit (did you mean "{suggestion}"?), as in {example}')
    else:
        message = _('"{text}" needs a suit, as in {example}')
    raise TermSyntaxError(message, suggestion=suggestion, example=example)


def _require_single_hand(holder: str) -> None:
    if len(HOLDERS[holder]) > 1:
        message = _('"{text}" describes one hand: write it for {seat} or {partner}')
        raise TermSyntaxError(message, seat=holder[0], partner=holder[1])


def _build_sum_term(
    holder: str, value_range: _Range, measure_text: str, measure: str, weight: Callable[[Card], int]
) -> Term:
    weights = tuple(map(weight, NEW_DECK))
    return Term(holder, f"{value_range} {measure_text}", measure, weights, value_range.to_totals(sum(weights)))


def _build_length_term(holder: str, value_range: _Range, suit: Suit) -> Term:
    name = suit.name.lower()
    return _build_sum_term(holder, value_range, name, name, lambda card: int(card.suit is suit))


def _build_quality_term(
    holder: str, value_range: _Range, measure_text: str, suit: Suit, weight: Callable[[Card], int]
) -> Term:
    text = f"{measure_text} {suit.name.lower()}"
    return _build_sum_term(holder, value_range, text, QUALITY, lambda card: weight(card) if card.suit is suit else 0)


def _build_quiet_condition(holder: str) -> Condition:
    _require_single_hand(holder)
    few_points = _build_sum_term(holder, _Range(0, 11), HCP, HCP, get_card_points)
    return AllOf(holder, QUIET, (few_points, *(_build_length_term(holder, _Range(0, 5), suit) for suit in SUITS)))


def _build_stopper_condition(holder: str, suit: Suit) -> Condition:
    _require_single_hand(holder)
    alternatives = []
    for guard_count in range(4):
        honour = _parse_cards(holder, suit.letter + RANK_LETTERS[ACE - guard_count])
        length = _build_length_term(holder, _Range(guard_count + 1, None), suit)
        alternatives.append(AllOf(holder, f"({honour.text}, {length.text})", (honour, length)))
    return AnyOf(holder, f"{_STOPPER} in {suit.name.lower()}", tuple(alternatives))


def _parse_comparison(holder: str, left: str, operator_text: str, right: str) -> Term:
    if re.search("[0-9]", right):
        raise TermSyntaxError(_('"{text}" compares with a number: write a range, as in 5+ hearts or 0-11 hcp'))
    left_suit, right_suit = (_parse_suit(word, "hearts > spades") for word in (left, right))
    if left_suit is right_suit:
        raise TermSyntaxError(_('"{text}" compares a suit with itself'))
    digits = {left_suit: SHAPE_BASE, right_suit: 1}
    weights = tuple(digits.get(card.suit, 0) for card in NEW_DECK)
    pairs = product(range(14), repeat=2)
    totals = frozenset(
        first * SHAPE_BASE + second for first, second in pairs if _COMPARISONS[operator_text](first, second)
    )
    return Term(holder, f"{left_suit.name.lower()} {operator_text} {right_suit.name.lower()}", PATTERN, weights, totals)


@lru_cache(maxsize=256)  # the window reparses the line on each keystroke, and wildcards are slow to expand
def _parse_shape(holder: str, text: str) -> Term:
    digits = list(text) if text.isalnum() else re.split("[=-]", text)
    specified_count = sum(int(digit) for digit in digits if digit != "x")
    if specified_count > 13 or (specified_count < 13 and "x" not in text):
        message = ngettext(
            '"{text}" is {count} card, and a shape has 13, as in 4432',
            '"{text}" is {count} cards, and a shape has 13, as in 4432',
            specified_count,
        )
        raise TermSyntaxError(message, count=specified_count)
    length_options = [range(14 - specified_count) if digit == "x" else [int(digit)] for digit in digits]
    shapes = [shape for shape in product(*length_options) if sum(shape) <= 13]
    return _build_shape_term(holder, text, PATTERN if "x" in text else SHAPE, shapes)


def _build_shape_term(holder: str, text: str, measure: str, shapes: list[tuple[int, ...]]) -> Term:
    _require_single_hand(holder)
    if "=" not in text:
        patterns = {tuple(sorted(shape)) for shape in shapes}
        shapes = [order for pattern in patterns for order in permutations(pattern)]
    totals = frozenset(sum(length * SHAPE_BASE**suit for suit, length in enumerate(shape)) for shape in shapes)
    return Term(holder, text, measure, SHAPE_WEIGHTS, totals)


def _parse_cards(holder: str, text: str) -> Term:
    tokens = _CARD_PATTERN.findall(text)
    if not tokens or not all(token in CARD_BY_NOTATION for token in tokens):
        raise TermSyntaxError(_('"{text}" must name each card with its suit, as in has SA SK'))
    cards = dict.fromkeys(CARD_BY_NOTATION[token] for token in tokens)
    weights = tuple(int(card in cards) for card in NEW_DECK)
    return Term(holder, f"{CARDS} {' '.join(card.code for card in cards)}", CARDS, weights, frozenset({len(cards)}))
