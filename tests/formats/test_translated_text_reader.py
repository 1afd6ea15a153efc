"""The text reader's diagnostics are translated, and a translation does not change what is read."""

import pytest

from cardtable.formats.reading import BoardReader
from cardtable.model.cards import CARD_BY_CODE
from tests.pseudo_translation import find_untranslated_words, use_pseudo_translation

DECK = " ".join(suit + rank for suit in "SHDC" for rank in "23456789TJQKA")
DUPLICATE_SPADE_TWO = [
    DECK.replace("S3", "S2"),
    "N: S2 S4\nE: S2 S5\n",
    "N:2... 2... 3... 4...",
    '[Deal "N:2... 2... 3... 4..."]',
    "md|1S2,S2,S3,S4|",
    '{"hands": {"N": ["S2"], "E": ["S2"]}}',
]
INVALID_TEXTS = [
    *DUPLICATE_SPADE_TWO[:3],
    DECK.removesuffix(" CA"),
    DECK.replace("S9", "S1"),
    f"N\nE\n{DECK}\n#\n2\n",
    "Player 1: S2 S3\nPlayer 2: S4 S5\n",
    "Player 1: S2 S3\nPlayer 2: S4\n",
    "N: S2 S3\nE: S4\n",
    "N:Z... 2... 3... 4...",
]


@pytest.mark.parametrize("text", INVALID_TEXTS, ids=range(len(INVALID_TEXTS)))
def test_diagnostics_are_translated(text):
    with use_pseudo_translation():
        messages = [item.message for item in BoardReader(text) if hasattr(item, "message")]
    assert messages
    assert find_untranslated_words(" ".join(messages)) == []


@pytest.mark.parametrize("text", DUPLICATE_SPADE_TWO, ids=range(len(DUPLICATE_SPADE_TWO)))
def test_diagnostic_identifies_the_duplicate_card(text):
    with use_pseudo_translation():
        [diagnostic] = BoardReader(text)
    assert diagnostic.duplicate_card is CARD_BY_CODE["S2"]


def test_deal_in_another_language_is_read_among_english_ones():
    text = "N:AKQ... .AKQ.. ..AKQ. ...AKQ\n" * 12 + "N:ARD... .ARD.. ..ARD. ...ARD\n"
    with use_pseudo_translation():
        boards = list(BoardReader(text))
    assert boards[12].fixed_hands == boards[0].fixed_hands
