"""The ace of spades and the back, which both bear the table's compass rose."""

from collections.abc import Iterator

from tools.art.shapes import (
    CREAM,
    GOLD,
    OLD_GOLD,
    WHITE,
    add_mirror_image,
    add_rotated_copy,
    draw_circle,
    draw_line,
    draw_path,
    repeat_radially,
    transform_drawing,
)

WINE, DARK_WINE, PINK = "#9a1b2f", "#671022", "#cf6a6c"


def draw_compass_rose(light: str, dark: str) -> str:
    """Return a rose about the origin, whose long points reach 50."""
    short, long = (
        repeat_radially(draw_path(f"M0 0V-{reach}L7-7Z", light) + draw_path(f"M0 0V-{reach}L-7-7Z", dark), 4)
        for reach in (34, 50)
    )
    return transform_drawing(short, 0, angle=45) + long


def _draw_ring(radius: float, colour: str, width: float, fill: str = "none") -> str:
    return draw_circle(0, 0, radius, fill, f'stroke="{colour}" stroke-width="{width:g}"')


def _draw_scrolls(colour: str) -> str:
    """Return a flourish that stands on the origin, 100 wide and 46 high."""
    stem = draw_line("M0 0C6-16 20-24 34-21C48-17 47 0 36 0C28 0 27-10 34-11M2-14C6-28 14-34 20-32", 1.6, colour)
    leaves = draw_path("M12-3Q16-14 26-14Q23-4 12-3ZM40-20Q48-28 56-22Q48-16 40-20Z", colour)
    return add_mirror_image(
        stem + leaves + draw_circle(34, -10, 2.4, colour) + draw_circle(21, -30.5, 2.4, colour)
    ) + draw_path("M0-22Q-8-34 0-48Q8-34 0-22Z", colour)


def draw_ace_of_spades(suit_colour: str) -> str:
    blade = (
        "M0-92C12-54 63-30 63 14C63 36 49 48 33 48C20 48 10 41 5 30C6 52 13 66 30 76H-30"
        "C-13 66-6 52-5 30C-10 41-20 48-33 48C-49 48-63 36-63 14C-63-30-12-54 0-92Z"
    )
    inlay = add_mirror_image(draw_line("M0-76C16-47 57-25 57 14C57 32 46 42 33 42C22 42 15 36 11 28", 1.5, GOLD))
    rose = (
        _draw_ring(29, GOLD, 1.5)
        + _draw_ring(25, OLD_GOLD, 0.8)
        + transform_drawing(draw_compass_rose(WHITE, GOLD), 0, scale=0.82)
    )
    spade = draw_path(blade, suit_colour) + inlay + transform_drawing(rose, 0, -4)
    crown = draw_path("M-15 0L-21-21L-9-11L0-27L9-11L21-21L15 0ZM-15 3H15V7H-15Z", OLD_GOLD)
    pearls = add_mirror_image(draw_circle(22, -24, 2.6, OLD_GOLD)) + draw_circle(0, -31, 2.8, OLD_GOLD)
    return transform_drawing(
        spade + transform_drawing(crown + pearls, 0, -104) + transform_drawing(_draw_scrolls(OLD_GOLD), 0, 84, 180),
        125,
        178,
    )


def _iter_lattice_lines() -> Iterator[str]:
    """Yield the diagonals across the back's field, which is 200 by 300."""
    for reach in range(10, 500, 20):
        start_x, start_y = max(0, reach - 300), min(reach, 300)
        end_x, end_y = min(reach, 200), max(0, reach - 200)
        yield f"M{25 + start_x} {25 + start_y}L{25 + end_x} {25 + end_y}"
        yield f"M{225 - start_x} {25 + start_y}L{225 - end_x} {25 + end_y}"


def _draw_border() -> str:
    outer = "M23 18H227Q232 18 232 23V327Q232 332 227 332H23Q18 332 18 327V23Q18 18 23 18Z"
    return draw_line(outer, 1.5, GOLD) + draw_line("M25 25H225V325H25Z", 1.5, CREAM)


def _draw_corner() -> str:
    quarter = draw_path("M100-150V-108A42 42 0 0 1 58-150Z", DARK_WINE, f'stroke="{CREAM}" stroke-width="1.5"')
    return (
        quarter
        + draw_line("M100-114A36 36 0 0 1 64-150", 1, GOLD)
        + transform_drawing(draw_compass_rose(CREAM, GOLD), 85, -135, 45, 0.26)
    )


def _draw_cartouche() -> str:
    outline = (
        "M0-140C8-120 44-122 50-92C52-80 50-72 56-62C72-46 84-28 84 0C84 28 72 46 56 62C50 72 52 80 50 92"
        "C44 122 8 120 0 140C-8 120-44 122-50 92C-52 80-50 72-56 62C-72 46-84 28-84 0C-84-28-72-46-56-62"
        "C-50-72-52-80-50-92C-44-122-8-120 0-140Z"
    )
    panel = draw_path(outline, DARK_WINE, f'stroke="{CREAM}" stroke-width="1.6"')
    dial = (
        _draw_ring(62, CREAM, 1.6, WINE)
        + _draw_ring(52, GOLD, 1.2)
        + repeat_radially(draw_circle(0, -57, 1.7, GOLD), 24)
    )
    return (
        panel + transform_drawing(draw_line(outline, 1.2, GOLD), 0, scale=0.93) + dial + draw_compass_rose(CREAM, GOLD)
    )


def draw_card_back() -> str:
    field = f'<rect x="11" y="11" width="228" height="328" rx="10" fill="{WINE}"/>'
    # Small paths are quicker to draw than one large one.
    lattice = "".join(draw_line(diagonal, 1.2, PINK) for diagonal in _iter_lattice_lines())
    rows = ("".join(f"M{x} {y - 3}l3 3l-3 3l-3-3Z" for x in range(35, 225, 20)) for y in range(35, 325, 20))
    studs = "".join(draw_path(row, PINK) for row in rows)
    end = add_mirror_image(_draw_corner()) + transform_drawing(_draw_scrolls(GOLD), 0, -68, scale=0.74)
    return (
        field
        + lattice
        + studs
        + _draw_border()
        + transform_drawing(_draw_cartouche(), 125, 175)
        + add_rotated_copy(transform_drawing(end, 125, 175))
    )
