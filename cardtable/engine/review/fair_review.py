"""The fair review: classifies each play error as a mistake or as unlucky, from its player's viewpoint."""

from cardtable.analysis.solver import Solver
from cardtable.engine.card_play import choose_card
from cardtable.engine.card_play.player_state import build_player_state
from cardtable.engine.review.explanations import Assessment, explain_bad_luck, explain_mistake, explain_revoke
from cardtable.engine.review.guesses import build_viewpoint_after, has_later_guess
from cardtable.engine.review.odds import compare_cards
from cardtable.model.board import Board
from cardtable.model.play import Play
from cardtable.model.review import MISTAKE, UNLUCKY, PlayError, Review
from cardtable.model.rules import Rules
from cardtable.tasks import Task

_MAX_GUESS_ADVANTAGE = 0.65  # what always guessing an even chance right can gain, plus a margin for sampling noise
_MAX_HINT_ADVANTAGE = 0.35  # below this advantage, the card that the computer would choose is never a mistake


def judge_review(review: Review, board: Board, rules: Rules, solver: Solver) -> Task[Review]:
    """Return `review` with a deterministic verdict on each play error. Raise `SolverError` if solving fails."""
    play = board.game.play
    if play is None:
        return review
    play_errors = []
    for play_error in review.play_errors:
        prior_play = play._replace(cards=play.cards[: play_error.card_index])
        play_errors.append((yield from _judge_play_error(play_error, prior_play, board, rules, solver)))
    return review._replace(play_errors=tuple(play_errors))


def _judge_play_error(
    play_error: PlayError, prior_play: Play, board: Board, rules: Rules, solver: Solver
) -> Task[PlayError]:
    position = prior_play.list_positions(board.get_hands(rules))[-1]
    card, better_cards = play_error.card, play_error.better_cards
    if position.is_revoke(card):
        return play_error._replace(verdict=MISTAKE, explanation=explain_revoke(play_error))
    view = build_viewpoint_after(prior_play, board, rules)
    state = yield from build_player_state(view)
    comparison = yield from compare_cards(card, [other for other in state.legal_cards if other != card], state, solver)

    def mark_unlucky(assessment: Assessment) -> PlayError:
        explanation = explain_bad_luck(play_error, assessment, position, comparison.evaluation, state)
        return play_error._replace(verdict=UNLUCKY, explanation=explanation)

    max_advantage = comparison.advantages[0].size
    alternatives = [advantage.alternative for advantage in comparison.significant_advantages]
    if not alternatives:
        return mark_unlucky(Assessment.BEST if max_advantage <= 0 else Assessment.NEAR_BEST)
    alternative = next((other for other in alternatives if other in better_cards), alternatives[0])
    may_be_guess = state.is_declaring and alternative in better_cards and max_advantage < _MAX_GUESS_ADVANTAGE
    if may_be_guess and (yield from has_later_guess(alternative, card.suit, prior_play, board, rules, solver)):
        return mark_unlucky(Assessment.GUESS)
    if max_advantage < _MAX_HINT_ADVANTAGE:
        choice = yield from choose_card(view, solver)
        if choice.card in state.find_equivalent_cards(card):
            return mark_unlucky(Assessment.COMPUTER_CHOICE)
    explanation = explain_mistake(play_error, alternative, comparison.evaluation, state)
    return play_error._replace(verdict=MISTAKE, explanation=explanation)
