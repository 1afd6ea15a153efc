"""Conditions that contain `makes`. They cannot be counted, so the solver evaluates each deal."""

from collections import Counter

from cardtable.analysis.conditions.syntax_tree import (
    AllOf,
    AnyOf,
    Compound,
    Condition,
    Conditions,
    Makes,
    Not,
    build_conjunction,
    build_disjunction,
    negate_condition,
)
from cardtable.analysis.solver import NotSolvableError, Solver, is_installed
from cardtable.analysis.solver.availability import format_install_advice
from cardtable.localization import _
from cardtable.model.calls import BOOK_TRICKS, Bid
from cardtable.model.hands import Hands, is_full_deal
from cardtable.model.play import Position
from cardtable.model.rules import MAX_HAND_SIZE
from cardtable.model.seats import Seat
from cardtable.tasks import Task


def needs_solver(*conditions: Condition) -> bool:
    return any(isinstance(leaf, Makes) for condition in conditions for leaf in condition.iter_leaves())


def get_missing_solver_message(conditions: Conditions) -> str:
    """Return an error message if `conditions` need the solver and it is not installed, else ""."""
    if needs_solver(*conditions) and not is_installed():
        message = _('"makes" cannot be tested, because the solver is not installed: {advice}')
        return message.format(advice=format_install_advice())
    return ""


def without_makes(conditions: Conditions) -> Conditions:
    """Return a relaxation of `conditions` that needs no solver: every deal that matches them also matches it."""
    return tuple(
        dict.fromkeys(part for condition in conditions for part in _strip_solver_terms(condition, is_negated=False))
    )


def _strip_solver_terms(condition: Condition, is_negated: bool) -> Conditions:
    if not needs_solver(condition):
        return (negate_condition(condition) if is_negated else condition,)
    if not isinstance(condition, Compound):
        return ()
    if isinstance(condition, Not):
        return _strip_solver_terms(condition.parts[0], not is_negated)
    parts = [_strip_solver_terms(part, is_negated) for part in condition.parts]
    if isinstance(condition, AllOf) != is_negated:
        return tuple(subcondition for part in parts for subcondition in part)
    return (build_disjunction(tuple(map(build_conjunction, parts))),) if all(parts) else ()


class ConditionEvaluator:
    """Evaluates conditions on deals, and counts its solver queries by contract level."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self.query_counts: Counter[int] = Counter()

    def can_make(self, hands: Hands, declarer: Seat, bid: Bid) -> Task[bool]:
        """Return whether `declarer` makes `bid` double dummy. Raise `SolverError` if solving fails."""
        if not is_full_deal(hands):
            raise NotSolvableError
        self.query_counts[bid.level] += 1
        lead = Position.from_hands(hands, bid.strain.trumps, declarer.offset_by(1))
        tricks_to_defeat = MAX_HAND_SIZE + 1 - BOOK_TRICKS - bid.level
        [killing_leads] = yield from self._solver.find_cards_reaching([(lead, tricks_to_defeat)])
        return not killing_leads

    def matches(self, hands: Hands, conditions: Conditions) -> Task[bool]:
        """Return whether `hands` match all `conditions`. Raise `SolverError` if a query that it needs fails."""
        for condition in sorted(conditions, key=needs_solver):
            if not (yield from self._evaluate(hands, condition)):
                return False
        return True

    def _evaluate(self, hands: Hands, condition: Condition) -> Task[bool]:
        if isinstance(condition, Makes):
            for declarer in condition.seats:
                if (yield from self.can_make(hands, declarer, condition.bid)):
                    return True
            return False
        if not isinstance(condition, Compound) or not needs_solver(condition):
            return condition.matches(hands)
        if isinstance(condition, AnyOf):
            for part in sorted(condition.parts, key=needs_solver):
                if (yield from self._evaluate(hands, part)):
                    return True
            return False
        is_met = yield from self.matches(hands, condition.parts)
        if isinstance(condition, Not):
            return not is_met and all(hands)
        return is_met
