"""The Python interface: deal and shuffle, which return what the commands write with --to json."""

from typing import Any

from cardtable.analysis import conditions
from cardtable.analysis.sampling import sampler
from cardtable.analysis.solver import SolverError
from cardtable.errors import InvalidInputError
from cardtable.formats.diagnostics import Diagnostic, DiagnosticLog
from cardtable.formats.json_deals import serialise_board
from cardtable.formats.options import ExportOptions
from cardtable.formats.reading import BoardReader, InputFormatError
from cardtable.model.rules import RULE_SETS
from cardtable.model.shuffling import generate_seed
from cardtable.tasks import run_to_completion


class DealError(InvalidInputError):
    """Invalid input. `problems` has one line for each error, and `deals` has the valid deals."""

    def __init__(self, problems: list[str], deals: list[dict[str, Any]]) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems
        self.deals = deals


def _build_options(rules_name: str, include_game: bool = False) -> ExportOptions:
    if rules_name not in RULE_SETS:
        raise ValueError(f"rules must be one of {', '.join(RULE_SETS)}, not {rules_name!r}")
    return ExportOptions(RULE_SETS[rules_name], game=include_game)


def deal(source: str | bytes, *, rules: str = "bridge", game: bool = False) -> list[dict[str, Any]]:
    """Parse `source`, in any format, and return its deals, with their games if `game`. Raise DealError if invalid."""
    options = _build_options(rules, game)
    deals = []
    log = DiagnosticLog()
    try:
        for item in BoardReader(source):
            if isinstance(item, Diagnostic):
                log.add(item)
            else:
                deals.append(serialise_board(item, options))
    except InputFormatError as error:
        log.add(Diagnostic(1, str(error)))
    if log.error_count:
        errors = [diagnostic for diagnostic in log.diagnostics if not diagnostic.is_warning]
        raise DealError([f"line {error.line_number}: {error.message}" for error in errors], deals)
    return deals


def shuffle(count: int = 1, *, seed: str | None = None, where: str = "", rules: str = "bridge") -> list[dict[str, Any]]:
    """Return boards 1 to `count`, each meeting the conditions in `where`. Raise DealError if that is impossible."""
    options = _build_options(rules)
    try:
        terms = conditions.parse_conditions(where)
        plan = run_to_completion(sampler.build_sampling_plan(terms, options.rules.hand_size)) if terms else None
        boards = sampler.generate_boards(count, generate_seed() if seed is None else seed, plan)
        return [serialise_board(board, options) for board in boards]
    except (conditions.ConditionSyntaxError, sampler.UnsatisfiableError, SolverError) as error:
        raise DealError([str(error)], []) from None
