"""Heuristic scores for leads."""

from cardtable.analysis.natural_play import LOWEST_HONOUR
from cardtable.engine.card_play.expectations import infer_hand_ranges
from cardtable.engine.card_play.player_state import HeuristicScore, PlayerState
from cardtable.localization import N_
from cardtable.model.calls import Bid
from cardtable.model.cards import ACE, JACK, Card, Hand, Suit
from cardtable.model.seats import Seat

_FORBIDDEN_SCORE = -100
_SLAM_LEVEL = 6
_SCORE_BY_LENGTH = {1: -14, 2: -10, 3: -3, 4: 8, 5: 15}  # of a suit that is led against no-trumps


def score_lead(state: PlayerState, card: Card) -> HeuristicScore:
    if state.is_declaring:
        return _score_declarer_lead(state, card)
    if state.contract and not state.turns:
        return _score_opening_lead(state, card)
    return _score_defender_lead(state, card)


def _score_top_of_sequence(state: PlayerState, holding: Hand) -> HeuristicScore | None:
    """Return the score for leading the top of `holding`, or None unless it heads a solid enough sequence."""
    sequence = state.find_equivalent_cards(holding[0])
    if len(sequence) < 2 or sequence[0].rank < LOWEST_HONOUR:
        return None
    is_solid = len(sequence) > 2 or (len(holding) > 2 and holding[2].rank == sequence[1].rank - 2)
    if state.trumps is None and not is_solid and not state.turns:
        return None if len(holding) > 3 else HeuristicScore(0, N_("Lead the top of a sequence."))
    return HeuristicScore(6 if sequence[0].rank < JACK else 10 + 5 * is_solid, N_("Lead the top of a sequence."))


def _find_standard_lead(state: PlayerState, suit: Suit) -> tuple[Card, HeuristicScore]:
    """Return a defender's standard lead from `suit`, and its score."""
    holding = state.get_holding(state.seat, suit)
    top_card = holding[0]
    is_side_suit = state.trumps not in (None, suit)
    if heuristic := _score_top_of_sequence(state, holding):
        return top_card, heuristic
    if is_side_suit and top_card.rank == ACE:
        return top_card, HeuristicScore(-12, N_("Against a suit contract, lead the ace rather than away from it."))
    if len(holding) == 1:
        if is_side_suit and state.get_holding(state.seat, state.trumps):
            return top_card, HeuristicScore(10, N_("Lead a singleton, in the hope of a ruff."))
        return top_card, HeuristicScore(-10)
    if len(holding) == 2:
        if suit is state.trumps and top_card.rank >= LOWEST_HONOUR:
            return holding[1], HeuristicScore(-10)
        return top_card, HeuristicScore(-12 if top_card.rank >= JACK else 0, N_("Lead the higher of two cards."))
    inner_sequence = state.find_equivalent_cards(holding[1])
    if (
        suit is not state.trumps
        and top_card not in inner_sequence
        and len(inner_sequence) > 1
        and inner_sequence[0].rank in (LOWEST_HONOUR, JACK)
    ):
        return inner_sequence[0], HeuristicScore(3, N_("Lead the top of an inner sequence."))
    is_slam = state.contract is not None and state.contract.level >= _SLAM_LEVEL
    # Against a slam, a lead away from an honour seldom comes back.
    risk = 30 if is_slam and top_card.rank > JACK and state.trumps is None else 0
    if len(holding) == 3:
        return holding[2], HeuristicScore(-risk - 6 * (top_card.rank == ACE), N_("Lead low from three cards."))
    return holding[3], HeuristicScore(2 - risk, N_("Lead the fourth best of a long suit."))


def _has_bid(state: PlayerState, seat: Seat, suit: Suit) -> bool:
    """Return whether `seat` has bid `suit` and shown at least three cards in it."""
    if state.auction is None:
        return False
    calls = (entry.call for index, entry in enumerate(state.auction.calls) if state.auction.get_caller(index) is seat)
    is_named = any(isinstance(call, Bid) and call.strain.trumps is suit for call in calls)
    return is_named and infer_hand_ranges(state, seat).lengths[suit][0] >= 3


def _score_opening_lead(state: PlayerState, card: Card) -> HeuristicScore:
    standard_card, (score, reason) = _find_standard_lead(state, card.suit)
    if card is not standard_card:
        return HeuristicScore(_FORBIDDEN_SCORE)
    if card.suit is state.trumps:
        return HeuristicScore(min(score, 0) - 5)
    if _has_bid(state, state.partner, card.suit):
        return HeuristicScore(score + 20, N_("Lead the suit that partner bid."))
    if any(_has_bid(state, seat, card.suit) for seat in state.opponents):
        return HeuristicScore(score - 8, reason)
    if state.trumps is None:
        score += _SCORE_BY_LENGTH[min(len(state.get_holding(state.seat, card.suit)), 5)]
    return HeuristicScore(score, reason)


def _find_first_suit_led(state: PlayerState, seat: Seat) -> Suit | None:
    return next((turn.card.suit for turn in state.turns if turn.seat is seat and not turn.index_in_trick), None)


def _score_defender_lead(state: PlayerState, card: Card) -> HeuristicScore:
    holding = state.get_holding(state.seat, card.suit)
    sequence = state.find_equivalent_cards(card)
    standard_card, (score, reason) = _find_standard_lead(state, card.suit)
    score //= 4
    is_opened = any(turn.trick.cards[0].suit is card.suit for turn in state.turns)
    if state.is_master(card) and card is sequence[0]:
        score = 2 if is_opened or len(sequence) > 1 else -2
        reason = N_("Lead a card that the opponents cannot beat in its suit.")
    elif card is not standard_card:
        is_wasteful = card.rank >= LOWEST_HONOUR and card is not holding[-1]
        return HeuristicScore(-8 if is_wasteful else -4 - (card is not holding[-1]))
    elif is_opened and not (card is sequence[0] is holding[0] and len(sequence) > 1):
        score, reason = 0, ""
    if state.is_ruffable(card.suit):
        return HeuristicScore(-3)
    if card.suit is state.trumps:
        return HeuristicScore(score - 1)
    if card.suit is _find_first_suit_led(state, state.partner):
        return HeuristicScore(max(score, 0) + 4, N_("Return partner's suit."))
    if card.suit is _find_first_suit_led(state, state.seat) and state.trumps is None:
        return HeuristicScore(max(score, 0) + 3, N_("Carry on with the suit that you led first."))
    return HeuristicScore(score, reason)


def _score_declarer_lead(state: PlayerState, card: Card) -> HeuristicScore:
    score, reason = _score_suit_play(state, card)
    opponent_trumps = state.get_opponent_cards(state.trumps)
    our_trumps = [state.get_holding(seat, state.trumps) for seat in (state.seat, state.partner)]
    if card.suit is state.trumps:
        if not opponent_trumps:
            return HeuristicScore(min(score, 0) - 2)
        is_only_master_out = len(opponent_trumps) == 1 and all(
            opponent_trumps[0].rank > holding[0].rank for holding in our_trumps if holding
        )
        if score >= 0 and sum(map(len, our_trumps)) > len(opponent_trumps) and not is_only_master_out:
            return HeuristicScore(score + 7, N_("Draw the defenders' trumps."))
        return HeuristicScore(score, reason)
    is_loser = card is state.get_holding(state.seat, card.suit)[-1] and not state.is_master(card)
    if is_loser and our_trumps[1] and not state.get_holding(state.partner, card.suit):
        score = 5 if len(our_trumps[1]) <= len(our_trumps[0]) else 1
        return HeuristicScore(score, N_("Lead a loser for the other hand to ruff."))
    if state.is_ruffable(card.suit):
        return HeuristicScore(min(score, 0) - 2)
    return HeuristicScore(score, reason)


def _score_suit_play(state: PlayerState, card: Card) -> HeuristicScore:
    """Return declarer's score for developing a suit by leading `card`. Longer suits score higher."""
    holding = state.get_holding(state.seat, card.suit)
    partner_holding = state.get_holding(state.partner, card.suit)
    sequence = state.find_equivalent_cards(card)
    length_bonus = max(0, len(holding) + len(partner_holding) - 6)
    if state.is_master(card):
        if card is not sequence[0]:
            return HeuristicScore(-2)
        if partner_holding and state.is_master(partner_holding[-1]) and len(partner_holding) < len(holding):
            return HeuristicScore(0)
        return HeuristicScore(1 + length_bonus + (len(holding) <= len(partner_holding)), N_("Cash a winner."))
    if card is sequence[0] and card.rank >= LOWEST_HONOUR:
        is_backed = any(
            state.count_higher_opponent_cards(partner_card) == state.count_higher_opponent_cards(card)
            for partner_card in partner_holding
        )
        if len(sequence) > 1 or is_backed:
            if partner_holding and state.is_master(partner_holding[0]):
                return HeuristicScore(4 + length_bonus, N_("Lead an honour through the next player, ready to finesse."))
            return HeuristicScore(4 + length_bonus, N_("Drive out the defenders' high cards, to set up your own."))
    if card is not holding[-1]:
        return HeuristicScore(-8 if card.rank >= LOWEST_HONOUR else -3)
    honours = [other for other in partner_holding if other.rank > card.rank and other.rank >= LOWEST_HONOUR]
    if len(partner_holding) > 1 and any(state.count_higher_opponent_cards(honour) == 1 for honour in honours):
        return HeuristicScore(3 + length_bonus, N_("Lead towards the honours in the other hand."))
    if partner_holding and state.is_master(partner_holding[0]):
        return HeuristicScore(1 + length_bonus, N_("Lead low to a winner in the other hand."))
    return HeuristicScore(length_bonus - 1)
