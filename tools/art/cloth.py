"""Patterned cloth and locks of hair, as bands that fill the space between two curves.

QSvgRenderer cannot clip, so each pattern is bent to fit its band.
"""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from tools.art.shapes import OUTLINE_COLOUR, draw_line, draw_path, fill_path

Curve = Sequence[complex]  # the four points of a cubic Bézier curve

# One repeat of each pattern, in a square of side 10. The first number of a pair runs along the band.
TEETH = "M0,0L5,10L10,0Z"
LOZENGES = "M0,5L5,1L10,5L5,9Z"
STUDS = "M2,5L5,2L8,5L5,8Z"
CHECKS = "M0,0L5,0L5,5L0,5ZM5,5L10,5L10,10L5,10Z"
BARS = "M0,0L4,0L4,10L0,10Z"
CHEVRONS = "M0,0L4,5L0,10L4,10L8,5L4,0Z"
ROPE = "M0,0L5,10L10,10L5,0Z"
BEADS = "M2,5C2,1 8,1 8,5C8,9 2,9 2,5Z"
SCALLOPS = "M0,0C0,10 10,10 10,0Z"
SLASHES = "M5,0Q10,5 5,10Q0,5 5,0Z"
ERMINE = "M2,5L8,3L7,5L8,7Z"
FLOWERS = "M5,5Q2,3 5,1Q8,3 5,5Q7,2 9,5Q7,8 5,5Q8,7 5,9Q2,7 5,5Q3,8 1,5Q3,2 5,5Z"
LAUREL = "M0,5Q2,1 9,1Q7,5 0,5Q7,5 9,9Q2,9 0,5Z"

_SAMPLE_COUNT = 60
_SEAM_WIDTH = 1.1


class Band(NamedTuple):
    relative_width: float  # of the cloth's width, against the other bands' shares
    colour: str
    pattern: str = ""
    pattern_colour: str = OUTLINE_COLOUR


def _parse_curve(text: str) -> Curve:
    return [complex(*map(float, point.split(","))) for point in text.split()]


def _interpolate_curves(first_curve: Curve, second_curve: Curve, fraction: float) -> Curve:
    return [start + (end - start) * fraction for start, end in zip(first_curve, second_curve, strict=True)]


def _offset_edge(edge: Curve, opposite: Curve) -> Curve:
    return [
        start + (end - start) * _SEAM_WIDTH / 2 / max(abs(end - start), _SEAM_WIDTH)
        for start, end in zip(edge, opposite, strict=True)
    ]


def _evaluate_bezier(curve: Curve, t: float) -> complex:
    return (1 - t) ** 3 * curve[0] + 3 * t * (1 - t) * ((1 - t) * curve[1] + t * curve[2]) + t**3 * curve[3]


def _format_points(*points: complex) -> str:
    # The epsilon keeps exact halves from rounding differently on another machine.
    return " ".join(f"{round(part + 1e-6, 1):g}" for point in points for part in (point.real, point.imag))


def _format_curve(curve: Curve) -> str:
    return f"{_format_points(curve[0])}C{_format_points(*curve[1:])}"


def _format_outline(first_curve: Curve, second_curve: Curve) -> str:
    return f"M{_format_curve(first_curve)}L{_format_curve(second_curve[::-1])}Z"


def _map_pattern(pattern: str, first_curve: Curve, second_curve: Curve) -> str:
    """Return `pattern` repeated between the curves, each repeat about as long as the band is wide there."""
    cross_sections = [
        (_evaluate_bezier(first_curve, step / _SAMPLE_COUNT), _evaluate_bezier(second_curve, step / _SAMPLE_COUNT))
        for step in range(_SAMPLE_COUNT + 1)
    ]
    lengths = (abs(c + d - a - b) / 2 / max(abs(a - b), 6) for (a, b), (c, d) in pairwise(cross_sections))
    cumulative_lengths = list(accumulate(lengths, initial=0.0))
    repeats = max(1, round(cumulative_lengths[-1]))

    def map_point(along: float, across: float) -> str:
        distance = along / repeats * cumulative_lengths[-1]
        step = min(bisect(cumulative_lengths, distance), _SAMPLE_COUNT) - 1
        t = (
            step + (distance - cumulative_lengths[step]) / (cumulative_lengths[step + 1] - cumulative_lengths[step])
        ) / _SAMPLE_COUNT
        return _format_points(_evaluate_bezier(_interpolate_curves(first_curve, second_curve, across), t))

    def map_repeat(number: int) -> str:
        return re.sub(r"(\d+),(\d+)", lambda pair: map_point(number + int(pair[1]) / 10, int(pair[2]) / 10), pattern)

    return "".join(map(map_repeat, range(repeats)))


def draw_cloth(first_edge: str, last_edge: str, *bands: Band) -> str:
    """Return outlined `bands` side by side. Each edge is a curve of four points, as "0,0 5,0 9,4 9,9"."""
    first_boundary, last_boundary = _parse_curve(first_edge), _parse_curve(last_edge)
    cumulative_widths = list(accumulate((band.relative_width for band in bands), initial=0.0))
    edges = [
        _interpolate_curves(first_boundary, last_boundary, offset / cumulative_widths[-1])
        for offset in cumulative_widths
    ]
    # The dark ground shows between the bands as seams, which is much quicker to draw than lines.
    parts = [fill_path(_format_outline(first_boundary, last_boundary), OUTLINE_COLOUR)] if len(bands) > 1 else []
    for band, (near_edge, far_edge) in zip(bands, pairwise(edges), strict=True):
        first_curve, second_curve = _offset_edge(near_edge, far_edge), _offset_edge(far_edge, near_edge)
        parts.append(fill_path(_format_outline(first_curve, second_curve), band.colour))
        if band.pattern:
            parts.append(fill_path(_map_pattern(band.pattern, first_curve, second_curve), band.pattern_colour))
    return "".join(parts) + draw_path(_format_outline(first_boundary, last_boundary))


def draw_strands(first_edge: str, last_edge: str, count: int, colour: str) -> str:
    """Return `count` thin lines, evenly spaced from `first_edge` to `last_edge`."""
    first_curve, last_curve = _parse_curve(first_edge), _parse_curve(last_edge)
    return draw_line(
        "".join(
            f"M{_format_curve(_interpolate_curves(first_curve, last_curve, n / (count - 1)))}" for n in range(count)
        ),
        0.9,
        colour,
    )
