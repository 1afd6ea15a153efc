"""Selects a MiniBridge contract from declarer's and dummy's hands."""

from cardtable.localization import _
from cardtable.model.calls import Bid, Strain
from cardtable.model.cards import SUITS, Suit
from cardtable.model.hands import compute_shape, count_points
from cardtable.model.minibridge import GAME_BIDS, PART_SCORE_BIDS
from cardtable.model.viewpoint import Viewpoint

_MIN_FIT_LENGTH = 8
_MAJOR_GAME_POINTS, _NO_TRUMP_GAME_POINTS, _MINOR_GAME_POINTS = 26, 25, 28
_MIN_NO_TRUMP_GUARD = 5  # in each suit: the longer holding's length plus the side's points
_MAJORS = (Suit.SPADES, Suit.HEARTS)


def _count_shape_points(shapes: list[tuple[int, ...]], trumps: Suit) -> int:
    """Return the points for `trumps` beyond eight, and for each side suit with a singleton or a void in `shapes`."""
    shortage_points = (3, 2)  # indexed by length
    lengths = (min(shape[suit] for shape in shapes) for suit in SUITS if suit is not trumps)
    extra_trump_count = sum(shape[trumps] for shape in shapes) - _MIN_FIT_LENGTH
    return extra_trump_count + sum(shortage_points[length] for length in lengths if length < len(shortage_points))


def choose_contract(view: Viewpoint) -> tuple[Bid, str]:
    """Return a contract and a translated reason. `view` must show only declarer's and dummy's hands."""
    hands = [tuple(filter(None, faces)) for faces in view.faces if any(faces)]
    cards, shapes = sum(hands, ()), [compute_shape(hand) for hand in hands]
    points, lengths = count_points(cards), compute_shape(cards)
    suit_points = [count_points(tuple(card for card in cards if card.suit is suit)) for suit in SUITS]
    fits = [suit for suit in SUITS if lengths[suit] >= _MIN_FIT_LENGTH]
    trumps = max(fits, key=lambda suit: (suit in _MAJORS, lengths[suit], suit_points[suit]), default=None)
    is_guarded = all(max(shape[suit] for shape in shapes) + suit_points[suit] >= _MIN_NO_TRUMP_GUARD for suit in SUITS)
    if trumps is None or (trumps not in _MAJORS and is_guarded and points >= _NO_TRUMP_GAME_POINTS):
        if points < _NO_TRUMP_GAME_POINTS:
            reason = _("No suit has eight cards between you, and {points} points are too few for game.")
            return PART_SCORE_BIDS[Strain.NO_TRUMPS], reason.format(points=points)
        reason = _("You have {points} points, enough for game, and fewer than eight spades or hearts.")
        return GAME_BIDS[Strain.NO_TRUMPS], reason.format(points=points)
    game_points = _MAJOR_GAME_POINTS if trumps in _MAJORS else _MINOR_GAME_POINTS
    if points + _count_shape_points(shapes, trumps) >= game_points:
        bids, reason = GAME_BIDS, _("With {count} {suit} and {points} points between you, game is worth trying.")
    else:
        bids, reason = PART_SCORE_BIDS, _("You have {count} {suit} between you, but {points} points are few for game.")
    return bids[Strain.from_trumps(trumps)], reason.format(
        count=lengths[trumps], suit=trumps.display_name, points=points
    )
