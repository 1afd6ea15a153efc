"""Builds a sampling plan for some conditions, with their odds, and generates seeded boards from it."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace

from cardtable.analysis.conditions.normal_form import expand_cases
from cardtable.analysis.conditions.solver_predicates import (
    ConditionEvaluator,
    get_missing_solver_message,
    needs_solver,
    without_makes,
)
from cardtable.analysis.conditions.syntax_tree import Conditions, Term, is_plain, matches_conditions
from cardtable.analysis.sampling.alternatives import Mixture, Planner
from cardtable.analysis.sampling.conflicts import Refuter
from cardtable.analysis.sampling.counting import BudgetExceededError, DealCounter
from cardtable.analysis.sampling.linear_terms import build_linear_counter
from cardtable.analysis.sampling.odds_text import format_estimated_odds, format_exact_odds
from cardtable.analysis.solver import Solver
from cardtable.errors import InvalidInputError
from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.model.calls import Bid
from cardtable.model.hands import Hands
from cardtable.model.rules import MAX_HAND_SIZE
from cardtable.model.shuffling import SeededRandom
from cardtable.tasks import Task, run_to_completion

MAX_BOARDS = 100_000  # in a set made in the window
# These two decide which plain terms are counted, and so what a seed gives. They must not change.
_BUDGET = 3_000_000
_SMALL_BUDGET = 400_000
_MIN_TRIALS, _MAX_TRIALS = 1000, 4000
_TARGET_HITS = 100
_TARGET_MIXTURE_HITS = 30  # these draws are slower
_MAX_PLAIN_MISSES = 200_000  # a lower limit would lose the boards of some seed
_MAX_MIXTURE_MISSES = 30_000
_MAX_REASONS = 3
# The search budget for each board when the solver tests deals. A rejected draw costs 1.
# It is a count and not a time, so that a seed gives the same boards on every computer. It must not shrink.
_BUDGET_PER_BOARD = 75_000
_COST_BY_LEVEL = {1: 200, 2: 150, 3: 100, 4: 60, 5: 60, 6: 40, 7: 25}  # the solver settles a high contract sooner
_AUCTION_COST = 200


class UnsatisfiableError(InvalidInputError):
    """No deal matches the conditions, or the search found none within its budget."""


@dataclass(frozen=True)
class SamplingPlan:
    counter: DealCounter | Mixture
    uncounted_conditions: Conditions  # enforced by rejection sampling
    odds: str  # a translated quantity, such as "1 deal in 20 (counted exactly)"
    solver_conditions: Conditions = ()  # those that contain `makes`, which `draw` does not check

    def draw(self, rng: SeededRandom) -> Hands | None:
        """Return a sampled deal, or None if it fails an uncounted condition."""
        hands = self.counter.draw(rng)
        return hands if hands and matches_conditions(hands, self.uncounted_conditions) else None

    def iter_draws(self, rng: SeededRandom) -> Iterator[Hands | None]:
        misses = 0
        max_misses = _MAX_MIXTURE_MISSES if isinstance(self.counter, Mixture) else _MAX_PLAIN_MISSES
        while misses < max_misses:
            hands = self.draw(rng)
            if hands:
                misses = 0
            else:
                misses += 1
            yield hands
        message = _("gave up after {limit:,} tries with no such deal: loosen a condition")
        raise UnsatisfiableError(message.format(limit=max_misses))


def build_sampling_plan(conditions: Conditions, hand_size: int = 13) -> Generator[None, None, SamplingPlan]:
    """Return a plan for sampling `conditions`. Raise `UnsatisfiableError` if they are proved impossible."""
    solver_conditions = tuple(filter(needs_solver, conditions))
    if not solver_conditions:
        return (yield from _build_solver_free_plan(conditions, hand_size))
    if hand_size < MAX_HAND_SIZE:
        message = _('"makes" needs hands of {required_size} cards, and these rules deal {size}')
        raise UnsatisfiableError(message.format(required_size=MAX_HAND_SIZE, size=hand_size))
    _raise_if_unsatisfiable(get_missing_solver_message(conditions))
    other_conditions = without_makes(conditions)
    plan = yield from _build_solver_free_plan(other_conditions, hand_size)
    odds = _("an unknown share of deals: the solver tests them one by one")
    if other_conditions:
        # Translators: {odds} is a quantity such as "1 deal in 20 (counted exactly)".
        odds = _('{odds} before "makes", which the solver tests deal by deal').format(odds=plan.odds)
    return replace(plan, odds=odds, solver_conditions=solver_conditions)


def _build_solver_free_plan(conditions: Conditions, hand_size: int) -> Generator[None, None, SamplingPlan]:
    terms = tuple(condition for condition in conditions if is_plain(condition))
    if terms == conditions:
        return (yield from _build_plain_plan(terms, hand_size))
    overlapping_cases = expand_cases(conditions)
    refuter = Refuter(hand_size)
    cases = yield from Planner(hand_size, refuter).build_cases(overlapping_cases)
    if not cases:
        reasons = []
        for parts in overlapping_cases[:_MAX_REASONS]:
            reasons.append((yield from refuter.find_reason(parts)))
        raise UnsatisfiableError(_join_reasons(reasons, len(overlapping_cases)))
    mixture = Mixture(cases)
    if mixture.is_exact:
        return _build_exact_plan(mixture)
    plan, is_met = yield from _estimate_odds(SamplingPlan(mixture, (), ""), conditions, hand_size)
    if not is_met and len(overlapping_cases) == 1:
        _raise_if_unsatisfiable((yield from refuter.check_by_counting(overlapping_cases[0])))
    return plan


def _raise_if_unsatisfiable(reason: str) -> None:
    if reason:
        raise UnsatisfiableError(reason)


def _join_reasons(reasons: list[str], case_count: int) -> str:
    text, *other_reasons = dict.fromkeys(reasons)
    for reason in other_reasons:
        # Translators: joins two whole sentences.
        text = _("{first}; and {second}").format(first=text, second=reason)
    return text if case_count == 1 else _("no alternative can be met: {reasons}").format(reasons=text)


def _build_exact_plan(counter: DealCounter | Mixture) -> SamplingPlan:
    return SamplingPlan(counter, (), _("{odds} (counted exactly)").format(odds=format_exact_odds(counter.probability)))


def _estimate_odds(
    initial_plan: SamplingPlan, conditions: Conditions, hand_size: int
) -> Generator[None, None, tuple[SamplingPlan, bool]]:
    """Return `initial_plan` with odds estimated from trial deals, and whether any trial matched `conditions`."""
    # Overlapping cases can sum to more than all deals. Plain shuffles then give a better estimate, and are faster.
    uses_shuffles = initial_plan.counter.probability >= 1
    target_hits = _TARGET_MIXTURE_HITS if isinstance(initial_plan.counter, Mixture) else _TARGET_HITS
    hits = 0
    trials = 0
    rng = SeededRandom("estimate")
    while trials < _MAX_TRIALS and (uses_shuffles or trials < _MIN_TRIALS or hits < target_hits):
        trials += 1
        if uses_shuffles:
            hits += matches_conditions(_deal_random_hands(rng, hand_size), conditions)
        elif initial_plan.draw(rng):
            hits += 1
        yield
    odds = format_estimated_odds(hits, trials, min(1, initial_plan.counter.probability))
    return replace(initial_plan, odds=_("{odds} (an estimate)").format(odds=odds)), hits > 0


def _deal_random_hands(rng: SeededRandom, hand_size: int) -> Hands:
    cards = rng.shuffle_cards()[: 4 * hand_size]
    return cards[0::4], cards[1::4], cards[2::4], cards[3::4]


def _count_within_budget(
    terms: tuple[Term, ...], hand_size: int, budget: int
) -> Generator[None, None, DealCounter | None]:
    try:
        return (yield from build_linear_counter(terms, hand_size).run(budget))
    except BudgetExceededError:
        return None


def _build_plain_plan(terms: tuple[Term, ...], hand_size: int) -> Generator[None, None, SamplingPlan]:
    refuter = Refuter(hand_size)
    if len({term.holder for term in terms}) > 2:  # then counting is slow, and may never finish
        _raise_if_unsatisfiable((yield from refuter.check_deck_limits(terms)))
    counter = yield from _count_within_budget(terms, hand_size, _BUDGET)
    if counter and counter.deal_count:
        return _build_exact_plan(counter)
    if counter:
        raise UnsatisfiableError((yield from refuter.find_reason(terms)))
    _raise_if_unsatisfiable((yield from refuter.check_deck_limits(terms)))
    initial_plan = yield from _build_partial_plan(terms, hand_size)
    plan, is_met = yield from _estimate_odds(initial_plan, terms, hand_size)
    if not is_met:
        _raise_if_unsatisfiable((yield from refuter.check_by_counting(terms)))
    return plan


def _build_partial_plan(terms: tuple[Term, ...], hand_size: int) -> Generator[None, None, SamplingPlan]:
    """Return a plan that counts as many `terms` as the budget allows, rarest first."""
    probabilities = {}
    for term in terms:
        probabilities[term] = (yield from build_linear_counter((term,), hand_size).run(_BUDGET)).probability
    counted_terms: tuple[Term, ...] = ()
    counter = yield from build_linear_counter(counted_terms, hand_size).run(_BUDGET)
    spent_steps = 0
    for term in sorted(terms, key=probabilities.__getitem__):
        budget = _BUDGET // 3 if spent_steps < _BUDGET else _SMALL_BUDGET // 4
        refined_counter = yield from _count_within_budget((*counted_terms, term), hand_size, budget)
        if refined_counter is None:
            spent_steps += budget
            continue
        counted_terms += (term,)
        if not refined_counter.deal_count:
            raise UnsatisfiableError((yield from Refuter(hand_size).find_reason(counted_terms)))
        counter = refined_counter
        spent_steps += refined_counter.step_count
    return SamplingPlan(counter, tuple(term for term in terms if term not in counted_terms), "")


class BoardGenerator:
    """Generates the boards of a seed, one at a time. It queries the solver only for `makes` and `check_makeable`."""

    def __init__(self, seed: str, plan: SamplingPlan | None, solver: Solver) -> None:
        self._rng = SeededRandom(seed)
        self._draws = plan.iter_draws(self._rng) if plan else None
        self._solver_conditions = plan.solver_conditions if plan else ()
        self._evaluator = ConditionEvaluator(solver)
        self._accepted_count = self._rejected_count = self._failed_draw_count = 0
        self.failed_contract_count = 0

    def generate_board(self, number: int) -> Task[Board]:
        """Return the next deal as board `number`. Raise `UnsatisfiableError` or `SolverError` on failure."""
        if self._draws is None:
            self._accepted_count += 1
            return Board(deck=self._rng.shuffle_cards(), number=number).with_implied_metadata()
        while True:
            hands = next(self._draws)
            if hands is None:
                self._failed_draw_count += 1
            elif not self._solver_conditions or (yield from self._evaluator.matches(hands, self._solver_conditions)):
                self._accepted_count += 1
                return Board(fixed_hands=hands, number=number).with_implied_metadata()
            else:
                self._rejected_count += 1
                self._raise_if_over_budget()
            yield None

    def check_makeable(self, board: Board) -> Task[bool]:
        """Return whether the contract of `board`, the latest generated, makes. Raise as `generate_board` does."""
        contract = board.game.contract
        if board.fixed_hands and contract and contract.strain is not None and contract.declarer is not None:
            bid = Bid(contract.level, contract.strain)
            if (yield from self._evaluator.can_make(board.fixed_hands, contract.declarer, bid)):
                return True
        self._accepted_count -= 1
        self.failed_contract_count += 1
        self._raise_if_over_budget()
        return False

    def _raise_if_over_budget(self) -> None:
        """Unspent budget carries over to the next board, so that a run of rejections does not end a long search."""
        total_cost = self._failed_draw_count + self.failed_contract_count * _AUCTION_COST
        total_cost += sum(_COST_BY_LEVEL[level] * count for level, count in self._evaluator.query_counts.items())
        if total_cost <= _BUDGET_PER_BOARD * (self._accepted_count + 1):
            return
        count = self._accepted_count + self._rejected_count + self.failed_contract_count
        if self.failed_contract_count and self._accepted_count:
            message = _("gave up after {total:,} deals, of which only {accepted:,} had a contract that can be made")
        elif self.failed_contract_count:
            message = _("gave up after {total:,} deals, of which none had a contract that can be made")
        elif self._accepted_count:
            message = _('gave up after {total:,} deals, of which only {accepted:,} met "makes"')
        else:
            message = _('gave up after {total:,} deals, of which none met "makes"')
        failure = message.format(total=count, accepted=self._accepted_count)
        raise UnsatisfiableError(_("{failure}: ask for less, or for likelier hands").format(failure=failure))


def generate_boards(count: int, seed: str, plan: SamplingPlan | None = None) -> Iterator[Board]:
    """Yield boards 1 to `count` of the duplicate cycle. Raise `UnsatisfiableError` or `SolverError` on failure."""
    with closing(Solver()) as solver:
        generator = BoardGenerator(seed, plan, solver)
        for number in range(1, count + 1):
            yield run_to_completion(generator.generate_board(number))
