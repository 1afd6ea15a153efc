"""Suggests declarer's next card in How to Play, with a reason that is true of the visible position."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from cardtable.engine.card_play.player_state import PlayerState, filter_by_suit
from cardtable.localization import N_, _
from cardtable.model.cards import Card
from cardtable.model.play import find_winning_index


class Tactic(Enum):
    """A reason to play a card. The value is an untranslated template."""

    FOLLOW_FROM_DUMMY = N_(
        "{leader} led {suit}, and everyone who has that suit must follow suit. Click dummy's {card}."
    )
    FOLLOW_HIGH = N_("Follow suit with the {card}, which beats the {winner}.")
    FOLLOW_LOW = N_("Your side's {winner} is winning, so follow suit with the {card}.")
    FOLLOW_AND_LOSE = N_("You must follow suit, and cannot beat the {winner}. Play the {card}.")
    RUFF = N_("{seat} has no {suit}, and so may play a trump. That is called ruffing: ruff with the {card}.")
    DISCARD = N_("{seat} has no {suit}, and so may play any card. Throw away the {card}.")
    PLAY_TRUMP = N_("{seat} has only trumps left. Play the {card}.")
    DRAW_TRUMPS = N_("The winner leads next. Lead the {card} to make them use up their trumps: this is drawing trumps.")
    DRAW_MORE_TRUMPS = N_("Count the trumps: they still have {trump_count}. Keep drawing them with the {card}.")
    LEAD_FOR_RUFF = N_("{partner} has no {suit}, but has a trump. Lead the {card}, and trump it there.")
    CROSS = N_("Lead the {card}, so that {partner} can win with the {partner_card}.")
    CASH = N_("They have nothing higher in {suit}, so lead the {card}.")
    LEAD_LOW = N_("Every side loses some tricks. Lead the {card}, and keep your trumps for later.")
    LEAD_ANY = N_("{seat} has no sure winner left. Lead the {card}.")


class Advice(NamedTuple):
    tactic: Tactic
    card: Card


def _find_lowest(cards: Iterable[Card]) -> Card:
    return min(cards, key=lambda card: card.rank)


def _advise_follow(state: PlayerState) -> Advice:
    cards, legal_cards = state.trick.cards, state.legal_cards
    winner = cards[find_winning_index(cards, state.trumps)]
    is_last, is_side_winning = len(cards) == 3, state.trick.find_winner(state.trumps) is state.partner
    is_secure = is_side_winning and (is_last or state.is_master(winner))
    beating_cards = [card for card in legal_cards if find_winning_index((*cards, card), state.trumps) == len(cards)]
    if legal_cards[0].suit is not cards[0].suit:
        if beating_cards and not is_secure:
            return Advice(Tactic.RUFF, _find_lowest(beating_cards))
        if side_cards := [card for card in legal_cards if card.suit is not state.trumps]:
            return Advice(Tactic.DISCARD, _find_lowest(side_cards))
        return Advice(Tactic.PLAY_TRUMP, _find_lowest(legal_cards))
    if len(state.turns) == 1:
        return Advice(Tactic.FOLLOW_FROM_DUMMY, _find_lowest(legal_cards))
    if beating_cards and not is_secure:
        sure_cards = [card for card in beating_cards if is_last or state.is_master(card)]
        return Advice(Tactic.FOLLOW_HIGH, _find_lowest(sure_cards or beating_cards))
    return Advice(Tactic.FOLLOW_LOW if is_side_winning else Tactic.FOLLOW_AND_LOSE, _find_lowest(legal_cards))


def _advise_lead(state: PlayerState) -> Advice:
    trumps, partner = filter_by_suit(state.hand, state.trumps), state.partner
    if trumps and filter_by_suit(state.unseen_cards, state.trumps):
        has_led_trump = any(trick.cards[0].suit is state.trumps for trick in state.position.tricks)
        return Advice(Tactic.DRAW_MORE_TRUMPS if has_led_trump else Tactic.DRAW_TRUMPS, trumps[0])
    side_cards = [card for card in state.hand if card.suit is not state.trumps]
    if not side_cards:
        return Advice(Tactic.PLAY_TRUMP, trumps[0])
    masters = [card for card in side_cards if state.is_master(card)]
    ruffable_cards = [card for card in side_cards if card not in masters and not state.get_holding(partner, card.suit)]
    if ruffable_cards and state.get_holding(partner, state.trumps):
        return Advice(Tactic.LEAD_FOR_RUFF, _find_lowest(ruffable_cards))
    for card in sorted(side_cards, key=lambda card: card.rank):
        holding = state.get_holding(partner, card.suit)
        is_partner_higher = holding and holding[0].rank > state.get_holding(state.seat, card.suit)[0].rank
        if is_partner_higher and state.is_master(holding[0]):
            return Advice(Tactic.CROSS, card)
    if masters:
        return Advice(Tactic.CASH, masters[0])
    return Advice(Tactic.LEAD_LOW if trumps else Tactic.LEAD_ANY, _find_lowest(side_cards))


def advise_card(state: PlayerState) -> Advice:
    """Return the advice for the seat on turn in `state`, which must be declarer or dummy in a trump contract."""
    return _advise_follow(state) if state.trick.cards else _advise_lead(state)


def format_advice(advice: Advice, state: PlayerState) -> str:
    cards = state.trick.cards or (advice.card,)
    return _(advice.tactic.value).format(
        card=advice.card,
        partner_card=next(iter(state.get_holding(state.partner, advice.card.suit)), ""),
        seat=state.seat.display_name,
        partner=state.partner.display_name,
        suit=cards[0].suit.display_name,
        winner=cards[find_winning_index(cards, state.trumps)],
        leader=state.trick.leader.display_name,
        trump_count=len(filter_by_suit(state.unseen_cards, state.trumps)),
    )
