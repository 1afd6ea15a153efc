"""Formats a statistics summary as text or JSON."""

import json
from collections.abc import Iterable, Iterator, Mapping

from cardtable.analysis.statistics.statistic import Average, Proportion, Statistic
from cardtable.analysis.statistics.summary import HAND_CATEGORIES, SIDES, Summary, Verdict
from cardtable.localization import _, ngettext, pgettext
from cardtable.model.cards import SUITS
from cardtable.text_formatting import to_sentence_case

_LABEL_WIDTH = 18
_COLUMN_WIDTH = 12


def format_observed(statistic: Statistic) -> str:
    if isinstance(statistic, Proportion):
        return f"{statistic.observed:,}"
    return "-" if statistic.observed is None else f"{statistic.observed:.2f}"


def _format_line(label: str, cells: Iterable[str]) -> str:
    return label.ljust(_LABEL_WIDTH) + "".join(f" {cell:>{_COLUMN_WIDTH}}" for cell in cells)


def _format_row(label: str, *statistics: Statistic) -> str:
    """Return a table row for `statistics` that share one expectation, which goes in the last column."""
    return _format_line(f"  {label}", [*map(format_observed, statistics), f"{statistics[0].expected:,.2f}"])


def _iter_table_lines(summary: Summary) -> Iterator[str]:
    seats = summary.seats.values()
    by_seat = [*(seat.display_name for seat in summary.seats), _("Expected")]
    yield _format_line(_("Points"), by_seat)
    yield _format_row(_("Average"), *(seat.points for seat in seats))
    yield _format_row(pgettext("standard deviation", "Spread"), *(seat.standard_deviation for seat in seats))
    yield ""
    yield _format_line(_("Average length"), by_seat)
    for suit in SUITS:
        yield _format_row(to_sentence_case(suit.display_name), *(seat.lengths[suit] for seat in seats))
    yield ""
    yield _format_line(_("Hands"), by_seat)
    for category in HAND_CATEGORIES:
        yield _format_row(category.title, *(seat.categories[category] for seat in seats))
    yield ""
    yield _format_line(_("Shapes"), [_("Seen"), _("Expected")])
    for name, proportion in summary.shapes.items():
        if proportion.observed or proportion.expected >= 1:
            yield _format_row(name, proportion)
    yield ""
    yield _format_line(_("Best fit"), [*map(_, SIDES.values()), _("Expected")])
    for length in summary.best_fits["NS"]:
        # Translators: {length} is from "7" to "11+".
        label = _("{length} cards").format(length=length)
        yield _format_row(label, *(side[length] for side in summary.best_fits.values()))
    yield ""
    yield _format_line(pgettext("suit breaks", "Breaks"), [_("Seen"), _("Expected")])
    for fit, proportions in summary.breaks.items():
        for name, proportion in proportions.items():
            yield _format_row(_("{length} cards, {split}").format(length=fit, split=name), proportion)


def format_text_report(summary: Summary, verdict: Verdict) -> str:
    lines = [verdict.message]
    if count := summary.deal_count:
        heading = ngettext("Counted {count:,} deal.", "Counted {count:,} deals.", count).format(count=count)
        lines += [heading, "", *_iter_table_lines(summary)]
    return "\n".join(lines) + "\n"


def _round_observed(average: Average) -> float | None:
    return None if average.observed is None else round(average.observed, 4)


def _serialise_proportions(proportions: Mapping[str, Proportion]) -> dict[str, dict[str, float]]:
    return {
        name: {"seen": proportion.observed, "expected": round(proportion.expected, 2)}
        for name, proportion in proportions.items()
    }


def format_json_report(summary: Summary, verdict: Verdict) -> str:
    seats = {seat.letter: statistics for seat, statistics in summary.seats.items()}
    north = seats["N"]
    document = {
        "deals": summary.deal_count,
        "points": {letter: _round_observed(seat.points) for letter, seat in seats.items()},
        "shapes": _serialise_proportions(
            {name: proportion for name, proportion in summary.shapes.items() if proportion.observed}
        ),
        "spread": {letter: _round_observed(seat.standard_deviation) for letter, seat in seats.items()},
        "lengths": {
            letter: {suit.letter: _round_observed(length) for suit, length in seat.lengths.items()}
            for letter, seat in seats.items()
        },
        "expected": {
            "points": round(north.points.expected, 4),
            "spread": round(north.standard_deviation.expected, 4),
            "lengths": round(north.lengths[SUITS[0]].expected, 4),
        },
        "hands": {
            letter: _serialise_proportions(
                {category.key: proportion for category, proportion in seat.categories.items()}
            )
            for letter, seat in seats.items()
        },
        "fits": {side: _serialise_proportions(proportions) for side, proportions in summary.best_fits.items()},
        "breaks": {str(fit): _serialise_proportions(proportions) for fit, proportions in summary.breaks.items()},
        "odd": verdict.is_significant,
        "verdict": verdict.message,
    }
    return json.dumps(document) + "\n"
