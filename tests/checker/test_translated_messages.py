"""The checker's messages are translated, and a translation does not change how mistakes are merged."""

from gettext import NullTranslations

import pytest

from cardtable import localization
from cardtable.checker.answers import check_answer, read_input
from cardtable.model.rules import BLOCKS, BRIDGE, FIVE_CARD
from tests.checker.student_programs import (
    BEST_CARD_TEMPLATE,
    HAND_TEMPLATE,
    RANKS,
    deal_five_card,
    format_bridge_output,
    format_input,
    format_lines,
    generate_decks,
)
from tests.pseudo_translation import find_untranslated_words, use_pseudo_translation

DEALS = generate_decks("NWE")
BOARDS = read_input(format_input(DEALS))[0]
HANDS = format_lines(HAND_TEMPLATE, deal_five_card()[1])
WRONG_ANSWERS = [
    (format_bridge_output(DEALS, first=0, packet=13, suits="CDHS", ranks=RANKS[::-1]), BRIDGE),
    (format_bridge_output(DEALS, seats="NESW", ten="10", between="\n"), BRIDGE),
    (format_bridge_output(DEALS[:1]).replace("S: ", "S: C2 C2 14H "), BRIDGE),
    (HANDS + format_lines(BEST_CARD_TEMPLATE, ["2H", "AS", "14H"]), FIVE_CARD),
    (HANDS, BLOCKS),
]


@pytest.mark.parametrize(("text", "rules"), WRONG_ANSWERS, ids=range(len(WRONG_ANSWERS)))
def test_messages_are_translated(text, rules):
    with use_pseudo_translation():
        result = check_answer(text, rules, BOARDS)
    assert result.mistakes
    messages = [result.success_message, *result.notes, *(mistake.message for mistake in result.mistakes)]
    assert find_untranslated_words(" ".join(messages)) == []


class ConstantTranslations(NullTranslations):
    def gettext(self, message):
        return "?"


@pytest.mark.parametrize(("text", "rules"), WRONG_ANSWERS, ids=range(len(WRONG_ANSWERS)))
def test_mistakes_with_equal_text_are_not_merged(text, rules, monkeypatch):
    def list_locations():
        return [(mistake.line_number, mistake.tokens) for mistake in check_answer(text, rules, BOARDS).mistakes]

    expected_locations = list_locations()
    monkeypatch.setattr(localization, "_translations", ConstantTranslations())
    assert list_locations() == expected_locations


def test_each_of_many_differences_has_its_own_sentence():
    south, other_lines = format_bridge_output(DEALS[:1]).split("\n", 1)
    label, missing_card, duplicate_card, *cards = south.split()
    text = f"{label} {duplicate_card} {duplicate_card} {' '.join(cards[:-1])}\n{other_lines}"
    assert [mistake.message for mistake in check_answer(text, BRIDGE, BOARDS[:1]).mistakes] == [
        f"deal 1: South has 12 of 13 cards. South has {duplicate_card} twice. South lacks {missing_card} {cards[-1]}"
    ]
