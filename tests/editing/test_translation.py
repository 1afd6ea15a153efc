"""The messages of the model and of the edits pass through gettext."""

from cardtable.editing.edits import DataCategory, DroppedItem, format_edit_message
from cardtable.editing.seat_names import format_seat_warning
from cardtable.editing.typed_deal import TypedDeal
from cardtable.formats.holdings import parse_hand
from cardtable.model.calls import PASSED_OUT, Contract, Strain
from cardtable.model.cards import NEW_DECK, Suit
from cardtable.model.game import Game
from cardtable.model.lessons import format_note
from cardtable.model.result_formatting import format_contract, format_result
from cardtable.model.review import MISTAKE, PlayError, Review
from cardtable.model.rules import BRIDGE, FIVE_CARD, RULE_SETS, explain_best_card
from cardtable.model.seats import Seat
from tests.pseudo_translation import find_untranslated_words, use_pseudo_translation


def test_messages_are_translated():
    custom_rules = BRIDGE.with_overrides(7, 2, tuple(Suit))
    contract = Contract(4, Strain.HEARTS, declarer=Seat.WEST)
    play_error = PlayError(5, Seat.EAST, NEW_DECK[0], 2, NEW_DECK[1:3], MISTAKE)
    with use_pseudo_translation():
        messages = [
            *(f"{rules.title} {rules.summary}" for rules in (*RULE_SETS.values(), custom_rules)),
            explain_best_card(parse_hand("SK HK D2"), BRIDGE),
            *map(format_contract, (contract, contract._replace(level=0), PASSED_OUT)),
            *(format_result(Game(contract=contract, result=tricks)) for tricks in (1, 10, 11)),
            play_error.description,
            play_error.labelled_description,
            Review((9,), (play_error,)).summary,
            format_edit_message("", [DroppedItem(DataCategory.PAR)]),
            *(str(DroppedItem(category, "2")) for category in DataCategory),
            format_seat_warning([1, 2]),
            *(TypedDeal().with_texts({(Seat.NORTH, Suit.CLUBS): text}).invalid_reason for text in ("", "A", "AA", "?")),
        ]
    assert find_untranslated_words(" ".join(messages)) == []


def test_stored_text_is_not_translated():
    with use_pseudo_translation():
        assert FIVE_CARD.with_overrides(7).code == "five-card 7 1 HDSC low"
        assert format_note("Lead?", "♠A") == "Question: Lead?\nAnswer: ♠A"
