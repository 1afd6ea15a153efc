"""Disjunctive normal form: expands alternatives that span seats into cases whose every part has one holder."""

from itertools import chain, product
from math import prod

from cardtable.analysis.conditions.syntax_tree import (
    MULTIPLE_HOLDERS,
    AnyOf,
    Compound,
    Condition,
    Conditions,
    Not,
    build_conjunction,
    negate_condition,
)
from cardtable.errors import CardTableError

MAX_CASES = 32


class TooManyCasesError(CardTableError):
    """The alternatives expand to more than `MAX_CASES` cases."""


def expand_cases(conditions: Conditions) -> list[Conditions]:
    """Return possibly overlapping cases whose disjunction is equivalent to `conditions`."""
    return _combine_cases([_expand_condition(condition, is_negated=False) for condition in conditions])


def _expand_condition(condition: Condition, is_negated: bool) -> list[Conditions]:
    if condition.holder != MULTIPLE_HOLDERS or not isinstance(condition, Compound):
        return [(negate_condition(condition) if is_negated else condition,)]
    if isinstance(condition, Not):
        return _expand_condition(condition.parts[0], not is_negated)
    parts = condition.parts
    if not isinstance(condition, AnyOf):
        parts = (
            *map(build_conjunction, group_by_holder(parts).values()),
            *(part for part in parts if part.holder == MULTIPLE_HOLDERS),
        )
    cases_by_part = [_expand_condition(part, is_negated) for part in parts]
    if isinstance(condition, AnyOf) == is_negated:
        return _combine_cases(cases_by_part)
    return list(chain.from_iterable(cases_by_part))


def _combine_cases(cases_by_part: list[list[Conditions]]) -> list[Conditions]:
    if prod(map(len, cases_by_part)) > MAX_CASES:
        raise TooManyCasesError
    return [tuple(dict.fromkeys(chain.from_iterable(combination))) for combination in product(*cases_by_part)]


def group_by_holder(parts: Conditions) -> dict[str, Conditions]:
    holders = dict.fromkeys(part.holder for part in parts if part.holder != MULTIPLE_HOLDERS)
    return {holder: tuple(part for part in parts if part.holder == holder) for holder in holders}


def make_disjoint(cases: list[Conditions], max_cases: int) -> list[Conditions] | None:
    """Return `cases` made disjoint ("A", then "B and not A"), or None if that needs more than `max_cases`."""
    results: list[Conditions] = []
    for index, case in enumerate(cases):
        disjoint_cases = [case]
        for earlier_case in cases[:index]:
            disjoint_cases = [
                subcase for disjoint_case in disjoint_cases for subcase in _exclude_case(disjoint_case, earlier_case)
            ]
            if len(results) + len(disjoint_cases) > max_cases:
                return None
        results += disjoint_cases
    return results


def _exclude_case(case: Conditions, other_case: Conditions) -> list[Conditions]:
    """Return `case` minus `other_case`, partitioned by the first holder that fails `other_case`."""
    disjoint_cases = []
    for parts in group_by_holder(tuple(part for part in other_case if part not in case)).values():
        disjoint_cases.append((*case, negate_condition(build_conjunction(parts))))
        case += parts
    return disjoint_cases
