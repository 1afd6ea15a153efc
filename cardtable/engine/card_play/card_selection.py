"""Selects a card by its Monte Carlo value, with heuristic scores breaking near-ties."""

from typing import NamedTuple

from cardtable.analysis.solver import Solver
from cardtable.engine.card_play.following import score_follow
from cardtable.engine.card_play.leading import score_lead
from cardtable.engine.card_play.monte_carlo import CardEvaluation, CardEvaluator
from cardtable.engine.card_play.player_state import HeuristicScore, PlayerState, build_player_state
from cardtable.engine.card_play.stratified_sampling import StratifiedLayoutSampler
from cardtable.localization import _, ngettext
from cardtable.model.cards import Card
from cardtable.model.play import find_winning_index
from cardtable.model.viewpoint import Viewpoint
from cardtable.tasks import Task

# Layouts solved in each round, by tricks left. Sampling stops once one card is significantly best.
# Each extra trick about doubles the time per layout.
_LAYOUTS_PER_ROUND = {13: (10, 6), 12: (14, 10, 8), 11: (20, 16, 12), 10: (28, 20, 20)}
_LATE_LAYOUTS_PER_ROUND = (48, 40, 40)
_MAX_SMALL_RANK = 8
_MIN_EARLY_TRICKS = 10  # tricks left; later, even a small card may block a suit, and solving is quick


class CardChoice(NamedTuple):
    card: Card
    reason: str  # one translated sentence, which reveals nothing that the viewpoint hides


def choose_card(view: Viewpoint, solver: Solver) -> Task[CardChoice]:
    """Choose the next card from a hand that `view` must show. Raise `SolverError` if solving fails."""
    state = yield from build_player_state(view)
    if len(state.legal_cards) == 1:
        return CardChoice(state.legal_cards[0], _("It is the only card that you may play."))
    yield None
    score_card = score_follow if state.trick.cards else score_lead
    heuristics = {card: score_card(state, card) for card in sorted(state.legal_cards, key=lambda card: card.rank)}
    if len(state.find_equivalent_cards(state.legal_cards[0])) == len(state.legal_cards):
        card = max(heuristics, key=lambda card: heuristics[card].score)
        return CardChoice(card, _("The cards that you may play are equals."))
    if _has_only_small_losers(state):
        return CardChoice(state.legal_cards[-1], _("You cannot win this trick, so play your lowest card."))
    yield None
    sampler = StratifiedLayoutSampler(state) if state.tricks_left >= _MIN_EARLY_TRICKS else None
    evaluator = CardEvaluator(state, solver, sampler)
    for layout_count in _LAYOUTS_PER_ROUND.get(state.tricks_left, _LATE_LAYOUTS_PER_ROUND):
        evaluation = yield from evaluator.add_layouts(layout_count)
        scores = _compute_scores(evaluation, heuristics)
        card = max(scores, key=lambda card: sum(scores[card]))
        if all(_is_clearly_better(scores[card], scores[other_card]) for other_card in scores if other_card is not card):
            break
    return CardChoice(card, _(heuristics[card].reason) or _explain_choice(evaluation, card, state))


def _has_only_small_losers(state: PlayerState) -> bool:
    cards, highest = state.trick.cards, state.legal_cards[0]
    if not cards or highest.suit is not cards[0].suit or state.tricks_left < _MIN_EARLY_TRICKS:
        return False
    return highest.rank <= _MAX_SMALL_RANK and find_winning_index((*cards, highest), state.trumps) < len(cards)


def _compute_scores(evaluation: CardEvaluation, heuristics: dict[Card, HeuristicScore]) -> dict[Card, list[int]]:
    """Return each card's value plus its heuristic score in each layout, in hundredths of a trick."""
    return {
        card: [100 * value + heuristic.score for value in evaluation.compute_values(card)]
        for card, heuristic in heuristics.items()
    }


def _is_clearly_better(scores: list[int], other_scores: list[int]) -> bool:
    """Return whether `scores`, whose mean is the higher, lead `other_scores` by at least 1.5 standard errors."""
    gains = [score - other_score for score, other_score in zip(scores, other_scores, strict=True)]
    count, total = len(gains), sum(gains)
    spread = count * sum(gain * gain for gain in gains) - total * total
    return 4 * total * total * (count - 1) >= 9 * spread


def _explain_choice(evaluation: CardEvaluation, card: Card, state: PlayerState) -> str:
    successes = {candidate: evaluation.count_successes(candidate) for candidate in evaluation.tricks}
    tricks = {candidate: sum(counts) for candidate, counts in evaluation.tricks.items()}
    count = len(evaluation.layouts)
    is_safest = successes[card] == max(successes.values()) > min(successes.values())
    if is_safest and state.is_declaring:
        message = ngettext(
            "No card gives a better chance to make the contract, judging by {count} likely layout of the unseen cards.",
            "No card gives a better chance to make the contract, "
            "judging by {count} likely layouts of the unseen cards.",
            count,
        )
    elif is_safest:
        message = ngettext(
            "No card gives a better chance to beat the contract, judging by {count} likely layout of the unseen cards.",
            "No card gives a better chance to beat the contract, "
            "judging by {count} likely layouts of the unseen cards.",
            count,
        )
    elif tricks[card] == max(tricks.values()):
        message = ngettext(
            "No card takes more tricks on average, judging by {count} likely layout of the unseen cards.",
            "No card takes more tricks on average, judging by {count} likely layouts of the unseen cards.",
            count,
        )
    else:
        message = ngettext(
            "It does about as well as any card, judging by {count} likely layout of the unseen cards.",
            "It does about as well as any card, judging by {count} likely layouts of the unseen cards.",
            count,
        )
    return message.format(count=count)
