"""Monte Carlo evaluation of each legal card, over sampled layouts of the unseen cards."""

from collections.abc import Mapping
from typing import NamedTuple

from cardtable.analysis.solver import Solver
from cardtable.engine.card_play.layouts import LayoutSampler
from cardtable.engine.card_play.player_state import PlayerState, build_player_state
from cardtable.model.cards import Card
from cardtable.model.hands import Hands
from cardtable.model.scoring import compute_declarer_score, convert_to_imps
from cardtable.model.viewpoint import Viewpoint
from cardtable.tasks import Task

DEFAULT_LAYOUT_COUNT = 40


class CardEvaluation(NamedTuple):
    layouts: tuple[Hands, ...]  # the cards that each seat still holds
    # For each legal card and layout: the final trick count of the player's side, with double-dummy play from there.
    tricks: Mapping[Card, tuple[int, ...]]
    target_tricks: int | None  # the tricks with which that side makes or beats the contract; an ending has none
    target_bonus: int  # the value of reaching `target_tricks`, in tricks

    def count_successes(self, card: Card) -> int:
        """Return the number of layouts in which `card` makes the contract or, for a defender, beats it."""
        return 0 if self.target_tricks is None else sum(tricks >= self.target_tricks for tricks in self.tricks[card])

    def compute_values(self, card: Card) -> list[int]:
        """Return the tricks for `card` in each layout, plus `target_bonus` where they reach `target_tricks`."""
        return [
            tricks + self.target_bonus * (self.target_tricks is not None and tricks >= self.target_tricks)
            for tricks in self.tricks[card]
        ]


def evaluate_cards(view: Viewpoint, solver: Solver) -> Task[CardEvaluation]:
    """Evaluate the next player's legal cards, which `view` must show. Raise `SolverError` if solving fails."""
    state = yield from build_player_state(view)
    return (yield from CardEvaluator(state, solver).add_layouts(DEFAULT_LAYOUT_COUNT))


class CardEvaluator:
    """An incremental evaluation, so that the caller can stop sampling once the result is significant."""

    def __init__(self, state: PlayerState, solver: Solver, sampler: LayoutSampler | None = None) -> None:
        self._state = state
        self._solver = solver
        self._sampler = sampler or LayoutSampler(state)
        self._evaluation = CardEvaluation((), dict.fromkeys(state.legal_cards, ()), *_compute_target_and_bonus(state))

    def add_layouts(self, count: int) -> Task[CardEvaluation]:
        """Solve `count` more layouts, and return the evaluation over all layouts so far."""
        position, previous = self._state.position, self._evaluation
        layouts = yield from self._sampler.deal(count)
        values = yield from self._solver.solve_card_values_batch([position._replace(hands=hands) for hands in layouts])
        tricks_won = position.count_tricks_won(position.next_player)
        tricks = {
            card: (*counts, *(tricks_won + card_values[card] for card_values in values))
            for card, counts in previous.tricks.items()
        }
        self._evaluation = previous._replace(layouts=(*previous.layouts, *layouts), tricks=tricks)
        return self._evaluation


def _compute_target_and_bonus(state: PlayerState) -> tuple[int | None, int]:
    if state.contract is None:
        return None, 0
    tricks_needed = state.contract.tricks_needed
    is_vulnerable = state.vulnerable.is_vulnerable(state.declarer)
    made_score, failed_score = (
        compute_declarer_score(state.contract, count, is_vulnerable) for count in (tricks_needed, tricks_needed - 1)
    )
    target_tricks = tricks_needed if state.is_declaring else state.position.total_tricks + 1 - tricks_needed
    # Half the swing in IMPs, since a trick is worth one IMP as an overtrick and two or three as an undertrick.
    return target_tricks, convert_to_imps(made_score - failed_score) // 2
