import pytest

from cardtable.analysis.conditions import ConditionSyntaxError, format_conditions, matches_conditions, parse_conditions
from cardtable.model.rules import BRIDGE
from tests.samples import DEAL, read_single_board


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("N: 13 hcp", True),
        ("N: 14+ hcp", False),
        ("n:12 - 14HCP,BALANCED ; e : 4+ Spades", True),
        ("S: 0-2 hearts", False),
        ("E: 4432", True),
        ("E: 2344", True),
        ("E: 4=2=3=4", True),
        ("E: 4=4=3=2", False),
        ("N: has SA SK", True),
        ("N: has ♠A 10C", False),
        ("NS: 19 hcp, 7 hearts, has SA HK", True),
        ("East-West: 22+ points", False),
    ],
)
def test_each_kind_of_term(text, expected):
    assert matches_conditions(read_single_board(DEAL).get_hands(BRIDGE), parse_conditions(text)) is expected


def test_an_unknown_hand_meets_nothing():
    assert not matches_conditions(
        read_single_board("N:AK4.QJ2.9753.K84 - - -").get_hands(BRIDGE), parse_conditions("S: 0-5 hcp")
    )


def test_conditions_have_a_canonical_format():
    assert format_conditions(parse_conditions("south: 5+♥;n:15-17pts,has as")) == "N: 15-17 hcp, has SA; S: 5+ hearts"


@pytest.mark.parametrize(
    ("text", "error_text", "advice"),
    [
        ("N: 15-17 hcp, 5+ harts", "5+ harts", 'did you mean "hearts"'),
        ("N: ballanced", "ballanced", 'did you mean "balanced"'),
        ("N: balanced; X: 5 hcp", "X", "start with N:"),
        ("15-17 hcp", "15-17 hcp", "who holds it"),
        ("N: 17-15 hcp", "17-15 hcp", "write 15-17"),
        ("N: 1 5 hcp", "1 5 hcp", "not a condition"),
        ("N: 4443", "4443", "15 cards"),
        ("NS: balanced", "balanced", "one hand"),
        ("N: has A", "has A", "with its suit"),
        ("N: 12 hcp, S: 5 hearts", "S: 5 hearts", "put a ;"),
    ],
)
def test_a_syntax_error_reports_its_span(text, error_text, advice):
    with pytest.raises(ConditionSyntaxError) as exception_info:
        parse_conditions(text)
    assert text[slice(*exception_info.value.span)] == error_text
    assert advice in str(exception_info.value)


@pytest.mark.parametrize(
    ("text", "error_text", "advice"),
    [
        ("N: 4+ hearts or spades", "spades", "a range of its own"),
        ("N: 4+ hearts or", "or", "after it"),
        ("N: or 4+ hearts", "or", "before it"),
        ("N: 5 hcp, not", "not", "after it"),
        ("N: 5 hcp not balanced", "not", "needs a comma"),
        ("N: 12+ hcp 5+ hearts", "12+ hcp 5+ hearts", "two terms together"),
        ("N: (5 hcp, balanced; S: 5 hcp", "(", "not closed"),
        ("N: 5 hcp) or 6 hcp", ")", "closes no bracket"),
        ("N: 5 hcp or ()", "()", "nothing in it"),
        ("N: 5 hearts or S: 5 hearts", "S: 5 hearts", "brackets around each whole seat"),
        ("not N: balanced", "N: balanced", "brackets around each whole seat"),
        ("(N: 5 hcp) or (X: 5 hcp)", "X", "not a seat"),
        ("N: 5+ majr", "5+ majr", 'did you mean "major"'),
        ("N: 6 loosers", "6 loosers", 'did you mean "losers"'),
        ("N: stopper in clbs", "stopper in clbs", 'did you mean "clubs"'),
        ("N: 2+ of top 3", "2+ of top 3", "needs a suit"),
        ("N: 2+ of top 14 clubs", "2+ of top 14 clubs", "1 to 13"),
        ("N: hearts > 4", "hearts > 4", "write a range"),
        ("N: 77xx", "77xx", "14 cards"),
        ("EW: quiet", "quiet", "one hand"),
        ("N: " + "not " * 11 + "balanced", "not", "at most 10 deep"),
        ("(" * 500, "(", "at most 10 deep"),
    ],
)
def test_a_syntax_error_among_alternatives_reports_its_span(text, error_text, advice):
    test_a_syntax_error_reports_its_span(text, error_text, advice)


def test_alternatives_between_seats_are_limited():
    sections = [f"(N: {low}+ hcp) or (S: {low}+ hcp)" for low in range(6)]
    assert len(parse_conditions("; ".join(sections[:5]))) == 5
    with pytest.raises(ConditionSyntaxError, match="more than 32 cases"):
        parse_conditions("; ".join(sections))


@pytest.mark.parametrize(
    "text", ["S: not 30+ hcp", "S: quiet", "S: 0-12 losers", "NS: not 40 hcp", "not (N: 30+ hcp; S: 30+ hcp)"]
)
def test_an_unknown_hand_meets_nothing_under_not_either(text):
    assert not matches_conditions(
        read_single_board("N:AK4.QJ2.9753.K84 - - -").get_hands(BRIDGE), parse_conditions(text)
    )


def test_a_line_may_break_at_an_or():
    assert parse_conditions("(N: 5 hcp)\nor\n(S: 5 hcp)\nE: quiet") == parse_conditions(
        "(N: 5 hcp) or (S: 5 hcp); E: quiet"
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_line_ending_separates_seats(line_end):
    assert parse_conditions(f"N: 15+ hcp{line_end}S: 4+ major{line_end}") == parse_conditions("N: 15+ hcp; S: 4+ major")
