import random
from itertools import product

import pytest

from cardtable.checker.answers import check_answer, read_input
from cardtable.model.rules import BRIDGE
from tests.checker.student_programs import format_bridge_output, format_input, generate_decks

ONE_DEAL, THREE_DEALS = generate_decks("N"), generate_decks("NWE")


def check_output(text, deals):
    return check_answer(text, BRIDGE, read_input(format_input(deals))[0])


def list_messages(text, deals=ONE_DEAL):
    return [f"{mistake.line_number}: {mistake.message}" for mistake in check_output(text, deals).mistakes]


def test_right_answers():
    correct_output = format_bridge_output(THREE_DEALS)
    for text in (
        correct_output,
        correct_output.rstrip(),
        correct_output + "\n\n",
        correct_output.replace("\n", " \t\n"),
    ):
        assert list_messages(text, THREE_DEALS) == []
    assert list_messages("", []) == []


DEALING_MISTAKES = {
    "the dealer got the first card": {"first": 0},
    "anticlockwise from East": {"step": -1},
    "anticlockwise from West": {"first": -1, "step": -1},
    "South got the first card": {"first": 2},
    "13 at a time": {"packet": 13},
}
SUIT_ORDER_MISTAKES = {"suits are in the wrong order: C D H S": {"suits": "CDHS"}}
RANK_ORDER_MISTAKES = {
    "aces are sorted low": {"ranks": "A23456789TJQK"},
    "from high to low,": {"ranks": "AKQJT98765432"},
    "sorted as text": {"ranks": "23456789AJKQT"},
}
SEAT_ORDER_MISTAKES = {"seats are printed in the wrong order: N E S W": {"seats": "NESW"}}
TEN_NOTATION_MISTAKES = {"ten is written 10": {"ten": "10"}, "ten is written 0": {"ten": "0"}}


def test_each_combination_of_causes_names_those_and_no_other():
    for combination in product(
        *(
            [None, *kind.items()]
            for kind in (
                DEALING_MISTAKES,
                SUIT_ORDER_MISTAKES,
                RANK_ORDER_MISTAKES,
                SEAT_ORDER_MISTAKES,
                TEN_NOTATION_MISTAKES,
            )
        )
    ):
        causes = dict(filter(None, combination))
        messages = list_messages(
            format_bridge_output(
                ONE_DEAL, **{name: value for options in causes.values() for name, value in options.items()}
            )
        )
        assert len(messages) == len(causes), messages
        assert all(any(cause in message for message in messages) for cause in causes), messages


def test_anticlockwise_from_the_dealer_is_two_causes():
    assert list_messages(format_bridge_output(ONE_DEAL, first=0, step=-1)) == [
        "1: deal 1: dealing went anticlockwise from North, but should go clockwise from East",
        "1: deal 1: the dealer got the first card, but it should go to East, on the dealer's left",
    ]


def test_an_ignored_dealer():
    assert list_messages(format_bridge_output([("N", deck) for _, deck in THREE_DEALS]), THREE_DEALS) == [
        "5: deal 2: East gets the first card whoever deals, but here it should go to North",
        "9: deal 3: East gets the first card whoever deals, but here it should go to South",
    ]


@pytest.mark.parametrize(
    ("printed_indexes", "expected"),
    [
        ((1, 2), ["1: deal 1 is missing"]),
        ((0, 2), ["5: deal 2 is missing"]),
        ((0,), ["5: deals 2 to 3 are missing"]),
        ((0, 1, 2, 2), ["13: hands of deal 3 are printed again"]),
        ((1, 0, 2), ["5: deal 1 is printed after deal 2"]),
        ((), ["1: the answer is empty, so it is missing 3 deals"]),
    ],
)
def test_deals_missing_or_repeated(printed_indexes, expected):
    assert (
        list_messages(format_bridge_output([THREE_DEALS[index] for index in printed_indexes]), THREE_DEALS) == expected
    )


def test_a_missing_deal_among_equal_decks_is_not_a_dealing_mistake():
    deals = [(dealer, ONE_DEAL[0][1]) for dealer in "NES"]
    assert list_messages(format_bridge_output(deals[::2]), deals) == ["5: deal 2 is missing"]


def test_blank_lines_with_a_missing_deal_and_wrong_dealing():
    messages = list_messages(format_bridge_output(THREE_DEALS[::2], first=0, between="\n"), THREE_DEALS)
    starts = ["1: deal 1: the dealer got", "5: there is a blank line between", "6: deal 3: the dealer", "6: deal 2 is"]
    assert [message[: len(start)] for message, start in zip(messages, starts, strict=True)] == starts


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: "Enter the deck\n" + text, '"Enter the deck" is not a hand'),
        (lambda text: "Dealer? " + text, 'starts with "Dealer? S: "'),
        (lambda text: text.replace(" ", "\u00a0"), "no-break spaces"),
        (lambda text: "\n" + text, "blank line"),
        (lambda text: text + "#\n", '"#" is not a hand'),
        (lambda text: text.replace("\n", " "), "several hands are on one line"),
        (lambda text: "\n".join(line[3:] for line in text.splitlines()), "the seat is not named"),
        (lambda text: "\n".join(line[:3] + line[3:].lower() for line in text.splitlines()), "lower case"),
        (lambda text: "\n".join(line[:3] + line[3:].replace(" ", "") for line in text.splitlines()), "one space"),
        (lambda text: text[: text.index("E:")], "East's hand is missing"),
    ],
)
def test_layout(change, cause):
    (message,) = list_messages(change(format_bridge_output(ONE_DEAL)))
    assert cause in message


def test_two_cards_exchanged_are_marked_and_get_no_usual_cause():
    deck = list(ONE_DEAL[0][1])
    deck[0], deck[1] = deck[1], deck[0]
    south, east = check_output(format_bridge_output([("N", deck)]), ONE_DEAL).mistakes
    assert south.message == f"deal 1: South should not have {deck[1]}, and lacks {deck[0]}"
    assert [(mark.line_number, mark.text) for mark in south.tokens + east.tokens] == [(1, deck[1]), (4, deck[0])]


def test_one_card_out_of_order_gets_no_usual_cause():
    words = format_bridge_output(ONE_DEAL).split(" ")
    words.insert(8, words.pop(1))
    (mistake,) = check_output(" ".join(words), ONE_DEAL).mistakes
    assert mistake.message.startswith(f"deal 1: South's hand is not sorted (out of place: {words[8]})")


def test_any_change_is_wrong():
    rng = random.Random(5)
    correct_output = format_bridge_output(THREE_DEALS)
    for _ in range(300):
        index = rng.randrange(len(correct_output))
        text = (
            correct_output[:index]
            + rng.choice(["", *"SN2T: \nx♠\0"])
            + correct_output[index + rng.choice([0, 1, 40]) :]
        )
        is_same = [line.rstrip() for line in text.rstrip().split("\n")] == correct_output.splitlines()
        assert check_output(text, THREE_DEALS).is_correct == is_same


def test_a_program_stuck_in_a_loop():
    result = check_output(format_bridge_output(ONE_DEAL) * 20_000, ONE_DEAL)
    assert (len(result.mistakes), result.is_truncated, result.mistakes[0].line_number) == (1, True, 5)
