"""Accumulates counts over a stream of deals. It stores one integer per deal, to detect duplicates."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from operator import itemgetter

from cardtable.localization import ngettext
from cardtable.model.cards import NEW_DECK, SUITS
from cardtable.model.hands import Hands, get_card_points
from cardtable.model.seats import SEATS

type Lengths = tuple[int, ...]  # in ♠ ♥ ♦ ♣ order

# For speed, one sum measures a hand. Its bit fields, from the lowest: points, each suit's length, a bitset of cards.
_POINT_BITS = 6
_LENGTH_BITS = 4
_MEASURE_BITS = _POINT_BITS + 4 * _LENGTH_BITS
_WEIGHTS = {
    card: get_card_points(card) + (1 << (_POINT_BITS + _LENGTH_BITS * card.suit)) + (1 << (_MEASURE_BITS + index))
    for index, card in enumerate(NEW_DECK)
}
_HAND_BITS = _MEASURE_BITS + len(NEW_DECK)
_POINTS_MASK = (1 << _POINT_BITS) - 1
_LENGTHS_MASK = (1 << _MEASURE_BITS) - 1 - _POINTS_MASK


@cache
def _unpack_lengths(lengths: int) -> Lengths:
    return tuple((lengths >> (_POINT_BITS + _LENGTH_BITS * suit)) % (1 << _LENGTH_BITS) for suit in SUITS)


class Tally:
    def __init__(self) -> None:
        self.points: list[Counter[int]] = [Counter() for _ in SEATS]
        self.lengths: list[Counter[Lengths]] = [Counter() for _ in SEATS]
        self.best_fits: list[Counter[int]] = [Counter(), Counter()]  # North-South's, then East-West's
        self.holdings = [[0] * 14 for _ in range(14)]  # how often two partners have these lengths in a suit
        self.duplicate_count = 0
        self.ending_count = 0
        self.incomplete_count = 0
        self._seen_deals: set[int] = set()

    @property
    def deal_count(self) -> int:
        return len(self._seen_deals)

    def add(self, hands: Hands) -> None:
        sums = []
        for hand in hands:
            if hand and len(hand) < 13:
                self.ending_count += 1
                return
            if hand:
                sums.append(sum(itemgetter(*hand)(_WEIGHTS)))
        if len(sums) < len(SEATS):
            self.incomplete_count += 1
            return
        north, east, south, _ = sums
        deal = (((north << _HAND_BITS) | east) << _HAND_BITS) | south
        if deal in self._seen_deals:
            self.duplicate_count += 1
            return
        self._seen_deals.add(deal)
        self._count(sums)

    def _count(self, sums: list[int]) -> None:
        lengths = []
        for seat, total in enumerate(sums):
            hand_lengths = _unpack_lengths(total & _LENGTHS_MASK)
            self.points[seat][total & _POINTS_MASK] += 1
            self.lengths[seat][hand_lengths] += 1
            lengths.append(hand_lengths)
        holdings = self.holdings
        for side, fits in enumerate(self.best_fits):
            best_fit = 0
            for length, partner_length in zip(lengths[side], lengths[side + 2], strict=True):
                holdings[length][partner_length] += 1
                if length + partner_length > best_fit:
                    best_fit = length + partner_length
            fits[best_fit] += 1

    def iter_notes(self) -> Iterator[str]:
        """Yield a note for each kind of board that was excluded from the count."""
        if count := self.duplicate_count:
            yield ngettext(
                "left out {count:,} repeat, since a deal counts once",
                "left out {count:,} repeats, since a deal counts once",
                count,
            ).format(count=count)
        if count := self.ending_count:
            yield ngettext("left out {count:,} ending", "left out {count:,} endings", count).format(count=count)
        if count := self.incomplete_count:
            yield ngettext(
                "left out {count:,} board with unknown hands", "left out {count:,} boards with unknown hands", count
            ).format(count=count)
