from itertools import product

import pytest

from cardtable.analysis.conditions import ConditionSyntaxError, collect_warnings, matches_conditions, parse_conditions
from cardtable.model.cards import NEW_DECK

SHAPES = [lengths for lengths in product(range(14), repeat=4) if sum(lengths) == 13]


def list_matching_shapes(text):
    conditions = parse_conditions(text)
    hands = {
        shape: tuple(card for suit, length in enumerate(shape) for card in NEW_DECK[13 * suit :][:length])
        for shape in SHAPES
    }
    return [shape for shape, hand in hands.items() if matches_conditions((hand, None, None, None), conditions)]


def get_advice(text):
    try:
        (note,) = collect_warnings(parse_conditions(text))
    except ConditionSyntaxError as error:
        return str(error)
    return note


@pytest.mark.parametrize(
    ("term_text", "predicate"),
    [
        ("5-4 major", lambda s, h, d, c: {s, h} == {5, 4}),
        ("5/6 minors", lambda s, h, d, c: {d, c} == {5, 6}),
        ("5-5 any suit", lambda s, h, d, c: [s, h, d, c].count(5) == 2),
    ],
)
def test_the_suggestion_means_both_suits(term_text, predicate):
    suggestion = get_advice(f"N: {term_text}").split('"')[-2]
    assert list_matching_shapes(f"N: {suggestion}") == [shape for shape in SHAPES if predicate(*shape)]


@pytest.mark.parametrize(
    ("term_text", "predicate"),
    [
        ("5-5 minor", lambda s, h, d, c: d >= 5 and c >= 5),
        ("4-4 major", lambda s, h, d, c: s >= 4 and h >= 4),
        ("5-5 Majors", lambda s, h, d, c: s >= 5 and h >= 5),
        ("4–4 in the minors", lambda s, h, d, c: d >= 4 and c >= 4),
        ("not 4-4 major", lambda s, h, d, c: s < 4 or h < 4),
        ("4-5 major", lambda s, h, d, c: s in (4, 5) or h in (4, 5)),
        ("0-0 major", lambda s, h, d, c: 0 in (s, h)),
    ],
)
def test_equal_lengths_apply_to_both_suits_and_unequal_lengths_are_a_range(term_text, predicate):
    assert list_matching_shapes(f"N: {term_text}") == [shape for shape in SHAPES if predicate(*shape)]


def test_equal_lengths_round_trip_through_text():
    (condition,) = parse_conditions("N: 5-5 in both minors")
    assert parse_conditions(str(condition)) == (condition,)


def test_a_term_in_brackets_has_its_note():
    assert "55xx" in get_advice("(S: 9+ hcp) or (N: 12+ hcp, not 5-5 any suit)")


def test_a_partnership_is_offered_a_fit():
    assert get_advice("NS: 4-4 major").endswith('for a fit of 8 cards, write "8 major"')


@pytest.mark.parametrize("term_text", ["5 minor", "4-6 major", "5+ major", "5-5 hearts", "10-10 hcp", "5-5 minor"])
def test_a_plain_range_has_no_note(term_text):
    assert collect_warnings(parse_conditions(f"N: {term_text}")) == []
