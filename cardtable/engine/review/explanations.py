"""The sentences that explain a fair review's verdicts."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from cardtable.engine.card_play.monte_carlo import CardEvaluation
from cardtable.engine.card_play.player_state import PlayerState, filter_by_suit
from cardtable.engine.review.odds import compute_gains
from cardtable.localization import N_, _, ngettext
from cardtable.model.cards import ACE, JACK, KING, QUEEN, SUITS, Card, Suit
from cardtable.model.hands import Hands
from cardtable.model.play import Position, find_winning_index
from cardtable.model.review import PlayError
from cardtable.model.seats import Seat

_MIN_LAYOUTS = 6  # required both of losing layouts with a fact, and of layouts without it
_MIN_LOSSES_FOR_BREAK = 2  # a deal has few bad breaks, so they seldom correlate by chance
_MIN_RATE_DIFFERENCE = 0.5  # by which a fact must raise the loss rate
_MIN_RATE_RATIO = 10  # or the factor by which it must, if it is necessary but not sufficient for the loss
_BAD_BREAK_DIFFERENCE = 3  # between the two lengths, as in 4-1

_WRONG_FINESSE_MESSAGES = {
    # Translators: {assessment} is a sentence such as "South's ♠Q was right on the odds".
    JACK: N_("{assessment}, but the finesse was wrong: {seat} had the jack"),
    QUEEN: N_("{assessment}, but the finesse was wrong: {seat} had the queen"),
    KING: N_("{assessment}, but the finesse was wrong: {seat} had the king"),
}
_BARE_HONOUR_MESSAGES = {
    JACK: N_("{assessment}, and lost to the bare jack"),
    QUEEN: N_("{assessment}, and lost to the bare queen"),
    KING: N_("{assessment}, and lost to the bare king"),
    ACE: N_("{assessment}, and lost to the bare ace"),
}
_DOUBLETON_HONOUR_MESSAGES = {
    JACK: N_("{assessment}, and lost to the doubleton jack"),
    QUEEN: N_("{assessment}, and lost to the doubleton queen"),
    KING: N_("{assessment}, and lost to the doubleton king"),
    ACE: N_("{assessment}, and lost to the doubleton ace"),
}
_GUARDED_HONOUR_MESSAGES = {
    JACK: N_("{seat}'s jack did not drop"),
    QUEEN: N_("{seat}'s queen did not drop"),
    KING: N_("{seat}'s king did not drop"),
}


class Assessment(Enum):
    """The reason why a card that cost a trick was not a mistake."""

    BEST = N_("{seat}'s {card} was right on the odds")
    NEAR_BEST = N_("{seat}'s {card} was about as good as any card")
    GUESS = N_("{seat}'s {card} was a fair guess")
    COMPUTER_CHOICE = N_("{seat}'s {card} was the computer's choice too")


class _Fact(NamedTuple):
    """A property of the actual deal that may explain a loss."""

    description: str
    truth_by_layout: list[bool]
    min_losses: int = 2 * _MIN_LAYOUTS  # losing layouts with the fact, for it to count as necessary for the loss


def explain_revoke(error: PlayError) -> str:
    return ngettext(
        "{seat}'s {card} was a revoke, and gave away a trick",
        "{seat}'s {card} was a revoke, and gave away {count} tricks",
        error.cost,
    ).format(seat=error.seat.display_name, card=error.card, count=error.cost)


def explain_mistake(error: PlayError, alternative: Card, evaluation: CardEvaluation, state: PlayerState) -> str:
    loss = ngettext("{seat}'s {card} gave away a trick", "{seat}'s {card} gave away {count} tricks", error.cost)
    gains = compute_gains(evaluation, alternative, error.card)
    better, worse = (_round_to_tenths(sum(sign * gain > 0 for gain in gains), len(gains)) for sign in (1, -1))
    if min(gains) > 0:
        comparison = _("the {card} does better in every layout tried")
    elif better > worse > 0:
        comparison = ngettext(
            "the {card} does better in {count} layout of 10, and worse in {worse_count}",
            "the {card} does better in {count} layouts of 10, and worse in {worse_count}",
            better,
        )
    elif better > worse:
        comparison = ngettext(
            "the {card} does better in {count} layout of 10", "the {card} does better in {count} layouts of 10", better
        )
    elif evaluation.count_successes(alternative) <= evaluation.count_successes(error.card):
        comparison = _("the {card} takes more tricks on average")
    elif state.is_declaring:
        comparison = _("the {card} gives a better chance to make the contract")
    else:
        comparison = _("the {card} gives a better chance to beat the contract")
    if alternative in error.better_cards:
        # Translators: both are sentences: "South's ♠K gave away a trick", "the ♠J takes more tricks on average".
        message = _("{loss}; {comparison}")
    else:
        message = _("{loss}; {comparison}, though here it costs too")
    return message.format(
        loss=loss.format(seat=error.seat.display_name, card=error.card, count=error.cost),
        comparison=comparison.format(card=alternative, count=better, worse_count=worse),
    )


def _round_to_tenths(count: int, total: int) -> int:
    return min(9, (20 * count + total) // (2 * total))


def explain_bad_luck(
    error: PlayError, assessment: Assessment, position: Position, evaluation: CardEvaluation, state: PlayerState
) -> str:
    """Return `assessment` as a sentence, with the cause of the loss. `position` has the actual hands."""
    sentence = _(assessment.value).format(seat=error.seat.display_name, card=error.card)
    if message := _match_lost_finesse(error, position, state) or _match_wasted_honour(error, position, state):
        return _(message).format(assessment=sentence, seat=error.seat.offset_by(1).display_name)
    if cause := _describe_guarded_honour(error, position, state) or _describe_cause(error, position, evaluation, state):
        # Translators: both are sentences: "South's ♠K was a fair guess", "the spades broke 4-1".
        message = ngettext(
            "{assessment}, but cost a trick because {cause}",
            "{assessment}, but cost {count} tricks because {cause}",
            error.cost,
        )
    else:
        message = ngettext(
            "{assessment}, but cost a trick as the cards lay",
            "{assessment}, but cost {count} tricks as the cards lay",
            error.cost,
        )
    return message.format(assessment=sentence, count=error.cost, cause=cause)


def _get_holding(hands: Hands, seat: Seat, suit: Suit) -> list[Card]:
    return sorted(filter_by_suit(hands[seat] or (), suit), key=lambda card: -card.rank)


def _match_lost_finesse(error: PlayError, position: Position, state: PlayerState) -> str:
    """Return the message ID for a third-hand finesse into an honour that a higher card would have beaten, or ""."""
    trick, suit, seat = (*position.trick.cards, error.card), error.card.suit, error.seat.offset_by(1)
    if not state.is_declaring or len(trick) != 3 or trick[0].suit is not suit:
        return ""
    holding = _get_holding(position.hands, seat, suit)
    if not holding or holding[0].rank < JACK or find_winning_index(trick, position.trumps) == 1:
        return ""
    is_lost = find_winning_index((*trick, holding[0]), position.trumps) == 3
    is_finesse = max(trick[0].rank, error.card.rank) >= 9
    has_higher = any(card.rank > holding[0].rank for card in filter_by_suit(error.better_cards, suit))
    if not (is_lost and is_finesse and has_higher):
        return ""
    if len(holding) > 1:
        return _WRONG_FINESSE_MESSAGES[holding[0].rank]
    return _get_short_honour_message(holding[0], seat, state)


def _match_wasted_honour(error: PlayError, position: Position, state: PlayerState) -> str:
    """Return the message ID for an honour that the next hand had to beat, when a lower card was better, or ""."""
    card, seat = error.card, error.seat.offset_by(1)
    trick, holding = (*position.trick.cards, card), _get_holding(position.hands, seat, card.suit)
    if len(trick) == 4 or trick[0].suit is not card.suit or card.rank < JACK or seat not in state.hidden_seats:
        return ""
    if len(holding) != 1 or find_winning_index((*trick, holding[0]), position.trumps) != len(trick):
        return ""
    has_lower = any(other_card.rank < card.rank for other_card in filter_by_suit(error.better_cards, card.suit))
    return _get_short_honour_message(holding[0], seat, state) if has_lower else ""


def _get_short_honour_message(honour: Card, seat: Seat, state: PlayerState) -> str:
    is_doubleton = len(filter_by_suit(state.get_cards_played_by(seat), honour.suit)) == 1
    return (_DOUBLETON_HONOUR_MESSAGES if is_doubleton else _BARE_HONOUR_MESSAGES)[honour.rank]


def _describe_guarded_honour(error: PlayError, position: Position, state: PlayerState) -> str:
    """Return a sentence on an honour that could have been finessed and did not drop under a master card, or ""."""
    suit, seat = error.card.suit, error.seat.offset_by(-1)
    is_in_suit = not position.trick.cards or position.trick.cards[0].suit is suit
    if not (state.is_declaring and is_in_suit and state.is_master(error.card)):
        return ""
    holding, outstanding_cards = _get_holding(position.hands, seat, suit), state.get_opponent_cards(suit)
    if not holding or holding[0] != outstanding_cards[0] or holding[0].rank < JACK:
        return ""
    is_guarded = len(holding) > (0 if position.trick.cards else 1)  # unless the card is led, `seat` has played
    next_rank = outstanding_cards[1].rank if len(outstanding_cards) > 1 else 0
    has_tenace = any(max(next_rank, 8) < card.rank < holding[0].rank for card in filter_by_suit(state.hand, suit))
    if not (has_tenace and is_guarded):
        return ""
    return _(_GUARDED_HONOUR_MESSAGES[holding[0].rank]).format(seat=seat.display_name)


def _describe_cause(error: PlayError, position: Position, evaluation: CardEvaluation, state: PlayerState) -> str:
    """Return the fact that best predicts in which layouts the card loses, or "" if none does."""
    if not error.better_cards:
        return ""
    losses = [gain > 0 for gain in compute_gains(evaluation, error.better_cards[0], error.card)]
    facts = _iter_facts(position.hands, evaluation.layouts, state)
    fact = max(facts, key=lambda fact: _compute_fact_weight(fact, losses), default=None)
    return fact.description if fact and _compute_fact_weight(fact, losses) else ""


def _iter_facts(actual_hands: Hands, layouts: Sequence[Hands], state: PlayerState) -> Iterator[_Fact]:
    for seat in state.hidden_seats:
        for suit in SUITS:
            holding = _get_holding(actual_hands, seat, suit)
            samples = [_get_holding(layout, seat, suit) for layout in layouts]
            for card in holding:
                if card.rank >= JACK:
                    description = _("{seat} had the {card}").format(seat=seat.display_name, card=card)
                    yield _Fact(description, [card in sample for sample in samples])
            if not holding:
                description = _("{seat} had no {suit} left").format(seat=seat.display_name, suit=suit.display_name)
                yield _Fact(description, [not sample for sample in samples])
            elif len(holding) == 1 and holding[0].rank >= JACK:
                description = _("{seat}'s {card} was bare").format(seat=seat.display_name, card=holding[0])
                yield _Fact(description, [sample == holding for sample in samples])
    for suit in SUITS if state.is_declaring else ():
        longer, shorter = _compute_break(actual_hands, suit, state)
        if longer - shorter >= _BAD_BREAK_DIFFERENCE:
            description = _("the {suit} broke {lengths}").format(suit=suit.display_name, lengths=f"{longer}-{shorter}")
            truth_by_layout = [_compute_break(layout, suit, state)[0] >= longer for layout in layouts]
            yield _Fact(description, truth_by_layout, _MIN_LOSSES_FOR_BREAK)


def _compute_break(hands: Hands, suit: Suit, state: PlayerState) -> list[int]:
    """Return the opponents' original lengths in `suit`, in descending order."""
    dealt_hands = ((*(hands[seat] or ()), *state.get_cards_played_by(seat)) for seat in state.opponents)
    return sorted((len(filter_by_suit(hand, suit)) for hand in dealt_hands), reverse=True)


def _compute_fact_weight(fact: _Fact, losses: Sequence[bool]) -> float:
    """Return by how much `fact` raises the rate of `losses`, or 0 if that is too little for it to be the cause."""
    losses_with_fact = [loss for loss, holds in zip(losses, fact.truth_by_layout, strict=True) if holds]
    losses_without_fact = [loss for loss, holds in zip(losses, fact.truth_by_layout, strict=True) if not holds]
    if not losses_with_fact or len(losses_without_fact) < _MIN_LAYOUTS:
        return 0
    rate = sum(losses_with_fact) / len(losses_with_fact)
    other_rate = sum(losses_without_fact) / len(losses_without_fact)
    is_necessary = rate > _MIN_RATE_RATIO * other_rate and sum(losses_with_fact) >= fact.min_losses
    is_significant = rate - other_rate >= _MIN_RATE_DIFFERENCE and sum(losses_with_fact) >= _MIN_LAYOUTS
    return rate - other_rate if is_necessary or is_significant else 0
