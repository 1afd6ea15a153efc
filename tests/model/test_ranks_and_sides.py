"""The rank of an ace, and vulnerability after rotation."""

import pytest

from cardtable.model.cards import CARD_BY_CODE
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import Vulnerability


@pytest.mark.parametrize(("aces_high", "order"), [(True, "S2 SK SA"), (False, "SA S2 SK")])
def test_aces_are_high_or_low(aces_high, order):
    cards = [CARD_BY_CODE[code] for code in ("SK", "SA", "S2")]
    assert [card.code for card in sorted(cards, key=BRIDGE.with_aces_high(aces_high).get_rank_index)] == order.split()


@pytest.mark.parametrize(
    ("seat_offset", "expected"), [(1, "None EW NS All"), (2, "None NS EW All"), (-1, "None EW NS All")]
)
def test_vulnerability_rotates_with_its_side(seat_offset, expected):
    assert [vulnerability.rotate(seat_offset).value for vulnerability in Vulnerability] == expected.split()
