"""Heuristic scores for following suit, ruffing and discarding."""

from cardtable.analysis.natural_play import LOWEST_HONOUR
from cardtable.engine.card_play.player_state import HeuristicScore, PlayerState
from cardtable.localization import N_
from cardtable.model.cards import Card
from cardtable.model.play import find_winning_index

_SECOND_HAND, _THIRD_HAND, _FOURTH_HAND = 1, 2, 3  # by the cards already in the trick


def score_follow(state: PlayerState, card: Card) -> HeuristicScore:
    if card.suit is state.trick.cards[0].suit:
        heuristic = _score_following_suit(state, card)
    elif card.suit is state.trumps:
        heuristic = _score_ruff(state, card)
    else:
        heuristic = _score_discard(state, card)
    if card is not state.find_equivalent_cards(card)[-1]:
        return HeuristicScore(min(heuristic.score, 0) - 20)
    return heuristic


def _find_winning_card(state: PlayerState) -> Card:
    return state.trick.cards[find_winning_index(state.trick.cards, state.trumps)]


def _is_winning(state: PlayerState, card: Card) -> bool:
    return find_winning_index((*state.trick.cards, card), state.trumps) == len(state.trick.cards)


def _count_threats(state: PlayerState, card: Card) -> int:
    """Return how many cards that outrank `card` the next opponent may hold; 0 in fourth hand."""
    if len(state.trick.cards) == _FOURTH_HAND:
        return 0
    return sum(
        other_card.rank > card.rank for other_card in state.get_possible_holding(state.seat.offset_by(1), card.suit)
    )


def _is_partner_winning(state: PlayerState) -> bool:
    return state.trick.find_winner(state.trumps) is state.partner


def _score_following_suit(state: PlayerState, card: Card) -> HeuristicScore:
    best_card = _find_winning_card(state)
    is_lowest = card is state.legal_cards[-1]
    winning_cards = [other for other in reversed(state.legal_cards) if _is_winning(state, other)]  # ascending rank
    waste_score = HeuristicScore(-10 if card.rank >= LOWEST_HONOUR else -3)
    if not winning_cards:
        return HeuristicScore(3, N_("You cannot beat the best card so far, so play low.")) if is_lowest else waste_score
    if len(state.trick.cards) == _SECOND_HAND:
        return _score_second_hand(state, card, winning_cards[0]) or waste_score
    if _is_partner_winning(state) and not _count_threats(state, best_card):
        if card in winning_cards:
            return HeuristicScore(0) if is_lowest else HeuristicScore(-6)
        return HeuristicScore(5, N_("Partner's card is high enough, so play low.")) if is_lowest else waste_score
    if len(state.trick.cards) == _FOURTH_HAND:
        if card is winning_cards[0]:
            return HeuristicScore(5, N_("Win the trick as cheaply as you can."))
        return HeuristicScore(0) if is_lowest else waste_score
    return _score_third_hand(state, card, winning_cards) or (HeuristicScore(0) if is_lowest else waste_score)


def _score_second_hand(state: PlayerState, card: Card, cheapest_cover: Card) -> HeuristicScore | None:
    led_card = state.trick.cards[0]
    if card is cheapest_cover and led_card.rank >= LOWEST_HONOUR:
        return HeuristicScore(4, N_("Cover an honour with an honour."))
    if card is state.legal_cards[-1]:
        return HeuristicScore(4, N_("Second hand plays low."))
    if card.rank > led_card.rank and not _count_threats(state, card):
        return HeuristicScore(0)
    return None


def _score_third_hand(state: PlayerState, card: Card, winning_cards: list[Card]) -> HeuristicScore | None:
    best_card = _find_winning_card(state)
    strongest_card = min(winning_cards, key=lambda candidate: _count_threats(state, candidate))
    is_partner_winning = _is_partner_winning(state)
    if is_partner_winning and _count_threats(state, strongest_card) == _count_threats(state, best_card):
        is_lowest = card is state.legal_cards[-1]
        return HeuristicScore(4, N_("Your high cards would do no more than partner's.")) if is_lowest else None
    has_followed = state.trick.cards[-1].suit is card.suit
    if state.is_declaring and has_followed and not _count_threats(state, strongest_card):
        # Eight ever, nine never: when the missing honour is the only card out, it is as likely to drop.
        score = 8 if len(state.get_opponent_cards(card.suit)) > 1 else 2
        if is_partner_winning and _count_threats(state, best_card) == 1:
            if card is state.legal_cards[-1] and card not in winning_cards:
                return HeuristicScore(score, N_("Finesse: let the card that was led run."))
        elif card is next((other for other in winning_cards if _count_threats(state, other) == 1), None):
            reason = N_("Finesse, in the hope that the missing card lies with the player before you.")
            return HeuristicScore(score, reason)
    if card is strongest_card:
        if is_partner_winning and best_card.rank >= LOWEST_HONOUR and not state.is_declaring:
            return HeuristicScore(0)
        return HeuristicScore(4, N_("Third hand plays high, but no higher than it needs to."))
    if card in winning_cards and card.rank < strongest_card.rank:
        return HeuristicScore(-1)
    return None


def _is_partner_trick(state: PlayerState) -> bool:
    """Return whether partner has played, or visibly holds, a card that no higher card of its suit can beat."""
    if len(state.trick.cards) == _SECOND_HAND:
        led_card = state.trick.cards[0]
        return any(
            candidate.rank > led_card.rank and not _count_threats(state, candidate)
            for candidate in state.get_holding(state.partner, led_card.suit)
        )
    return _is_partner_winning(state) and not _count_threats(state, _find_winning_card(state))


def _score_ruff(state: PlayerState, card: Card) -> HeuristicScore:
    winning_trumps = [trump for trump in state.get_holding(state.seat, card.suit) if _is_winning(state, trump)]
    if card not in winning_trumps or _is_partner_trick(state):
        return HeuristicScore(-20 - card.rank // 4)
    if card is winning_trumps[-1]:
        return HeuristicScore(4, N_("Ruff as cheaply as you can."))
    return HeuristicScore(-2)


def _score_discard(state: PlayerState, card: Card) -> HeuristicScore:
    holding = state.get_holding(state.seat, card.suit)
    top_card = holding[0]
    if card is not holding[-1]:
        return HeuristicScore(-15 if card.rank >= LOWEST_HONOUR else -9)
    if state.is_master(card):
        return HeuristicScore(-6 - (card.rank >= LOWEST_HONOUR))
    if card.rank >= LOWEST_HONOUR:
        return HeuristicScore(-6 - (card.rank - LOWEST_HONOUR) // 2)
    is_guard = any(
        candidate.rank >= LOWEST_HONOUR and state.count_higher_opponent_cards(candidate) == len(holding) - 1
        for candidate in holding
    )
    if is_guard and not state.is_master(top_card):
        return HeuristicScore(-6)
    max_visible_length = max(len(state.get_holding(seat, card.suit)) for seat in state.opponents)
    if 4 <= len(holding) <= max_visible_length:
        return HeuristicScore(-4)  # it keeps length with dummy
    if state.is_declaring and len(holding) > 3 and top_card.rank >= LOWEST_HONOUR:
        return HeuristicScore(-1)  # the suit may be set up
    score = (len(holding) > 3) + (top_card.rank < LOWEST_HONOUR)
    return HeuristicScore(score, N_("Discard a small card that you can spare."))
