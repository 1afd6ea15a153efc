"""What the court figures hold. Each is upright about x = 0, and is gripped at y = 140."""

from tools.art.faces import SKIN
from tools.art.shapes import (
    CREAM,
    DULL_STEEL,
    GOLD,
    LEAF,
    NO_STROKE,
    OLD_GOLD,
    OUTLINE_COLOUR,
    RUBY,
    STEEL,
    WHITE,
    WOOD,
    add_mirror_image,
    draw_circle,
    draw_line,
    draw_path,
    fill_path,
    repeat_radially,
    transform_drawing,
)

HAND = draw_path(
    "M-8 132Q2 128 8 133C13 138 13 146 10 151H-4Q-10 150-9 146Q-11 143-9 141Q-11 138-9 136Q-10 133-8 132Z", SKIN
) + draw_line("M-9 136.5H0M-9 141H1M-9 146H0", 0.8)


def _draw_shaft(top: float, colour: str) -> str:
    return draw_path(f"M-2.5 {top:g}h5V156h-5Z", colour)


def _draw_leaf(x: float, y: float, angle: float, scale: float = 1) -> str:
    return transform_drawing(
        draw_path("M0 0C-8-7-5-17 0-23C5-17 8-7 0 0Z", LEAF) + draw_line("M0-2V-17", 0.8, CREAM), x, y, angle, scale
    )


def draw_sword() -> str:
    blade = draw_path("M-7 122V40L0 22L7 40V122Z", STEEL) + fill_path("M0 25L6.3 40V122H0Z", DULL_STEEL)
    guard = draw_path("M-19 118Q0 125 19 118V124Q0 131-19 124Z", GOLD) + add_mirror_image(
        draw_circle(19, 120, 3.6, GOLD)
    )
    return _draw_shaft(124, OUTLINE_COLOUR) + blade + guard + draw_circle(0, 124, 4, RUBY)


def draw_axe() -> str:
    blade = draw_path("M2 46Q10 46 13 32C27 44 27 70 13 82Q10 66 2 66Z", STEEL)
    edge = fill_path("M13.5 35C25 46 25 68 13.5 79C19 66 19 48 13.5 35Z", DULL_STEEL)
    head = draw_path("M-3 49L-16 56L-3 63ZM-4 38L0 22L4 38Z", STEEL) + draw_path("M-4.5 43h9V69h-9Z", GOLD)
    return (
        _draw_shaft(36, WOOD) + blade + edge + head + draw_line("M-2 80l4 3M-2 88l4 3M-2 96l4 3M-2 104l4 3", 1.6, GOLD)
    )


def draw_halberd() -> str:
    spike = draw_path("M0 20C8 34 6 42 2 50H-2C-6 42-8 34 0 20Z", STEEL) + draw_line("M0 28V48", 0.7)
    blade = draw_path("M2 56L20 46Q13 63 20 80L2 70ZM-2 57Q-11 58-17 51Q-15 68-2 68Z", STEEL) + draw_circle(
        9, 63, 2.2, OUTLINE_COLOUR, NO_STROKE
    )
    tassel = draw_path("M-3 80L-7 98H7L3 80Z", RUBY) + draw_circle(0, 80, 4, GOLD)
    return _draw_shaft(48, WOOD) + spike + blade + tassel


def draw_sceptre() -> str:
    side = draw_path("M2 54C3 40 16 36 17 46Q17 52 11 52Q11 47 7 55ZM2 59Q9 60 10 66Q4 66 1 61Z", GOLD)
    lily = (
        add_mirror_image(side)
        + draw_path("M0 24C10 36 5 46 2 56H-2C-5 46-10 36 0 24Z", GOLD)
        + draw_path("M-8 54H8V59H-8Z", RUBY)
    )
    return _draw_shaft(56, GOLD) + lily + draw_circle(0, 82, 5, GOLD) + draw_circle(0, 112, 5, GOLD)


def draw_star_wand() -> str:
    star = (
        repeat_radially(draw_path("M-4-8L0-20L4-8Z", GOLD), 8)
        + draw_circle(0, 0, 9.5, GOLD)
        + draw_circle(0, 0, 5, RUBY)
    )
    return (
        _draw_shaft(60, GOLD)
        + transform_drawing(star, 0, 52)
        + draw_circle(0, 84, 4.5, WHITE)
        + draw_circle(0, 116, 4.5, WHITE)
    )


def draw_orb() -> str:
    cross = draw_path("M-2 96V81L-10 83V73L-2 75L-4 66H4L2 75L10 73V83L2 81V96Z", GOLD)
    bands = draw_path("M-18 109Q0 114 18 109V116Q0 121-18 116Z", GOLD) + draw_path("M-3.5 95h7V111.5h-7Z", GOLD)
    return (
        _draw_shaft(128, GOLD)
        + cross
        + draw_circle(0, 113, 18, RUBY)
        + draw_line("M-13 105Q-11 100-7 99", 1.8, WHITE)
        + bands
    )


def draw_rose() -> str:
    outer = repeat_radially(draw_path("M0 0C-18-10-9-22 0-17C9-22 18-10 0 0Z", RUBY), 5)
    inner = repeat_radially(draw_path("M0 0C-10 6-5 13 0 10C5 13 10 6 0 0Z", WHITE, 'stroke-width=".8"'), 5)
    flower = repeat_radially(draw_path("M-4 13L0 22L4 13Z", LEAF), 5) + outer + inner + draw_circle(0, 0, 4, GOLD)
    return (
        draw_line("M0 70C6 96-4 116 0 156", 3, LEAF)
        + _draw_leaf(2, 104, 48)
        + _draw_leaf(0, 118, -42)
        + transform_drawing(flower, 0, 62)
    )


def draw_lily() -> str:
    side = draw_path("M0 76C12 72 10 52 20 44C8 42 0 56 0 76Z", WHITE)
    stamens = add_mirror_image(draw_line("M2 56L9 36", 0.8) + draw_circle(9, 35, 2.2, GOLD))
    flower = (
        stamens
        + add_mirror_image(side)
        + draw_path("M0 78C-11 64-7 48 0 38C7 48 11 64 0 78Z", WHITE)
        + draw_line("M0 72V52", 1, OLD_GOLD)
    )
    return draw_line("M0 74V156", 3, LEAF) + _draw_leaf(0, 104, -32, 1.1) + _draw_leaf(0, 120, 34, 1.2) + flower


def draw_fan(colour: str) -> str:
    plume = draw_path("M0 0C-13-20-10-46 0-50C10-46 13-20 0 0Z", WHITE) + fill_path(
        "M0-46Q9-36 0-27Q-9-36 0-46Z", colour
    )
    plumes = "".join(
        transform_drawing(plume, 0, 114, angle, size)
        for angle, size in ((-27, 0.9), (27, 0.9), (-14, 1.1), (14, 1.1), (0, 1.25))
    )
    return _draw_shaft(116, GOLD) + plumes + draw_circle(0, 112, 7.5, GOLD) + draw_circle(0, 112, 3.2, RUBY)


def draw_laurel() -> str:
    leaves = "".join(
        add_mirror_image(_draw_leaf(0, y, 42, size)) for y, size in ((62, 0.9), (80, 1), (98, 1.1), (116, 1.1))
    )
    return (
        draw_line("M0 50V156", 2.5, WOOD)
        + leaves
        + _draw_leaf(0, 52, 0)
        + draw_circle(-3, 84, 2.8, RUBY)
        + draw_circle(3, 102, 2.8, RUBY)
    )


def draw_pennant(colour: str) -> str:
    flag = draw_path("M-12 42C0 36 10 48 23 42L13 57L23 72C10 78 0 66-12 72Z", colour) + draw_line(
        "M-11 57C-2 52 4 58 11 57", 4, GOLD
    )
    return transform_drawing(flag, 6, 2, 0, 0.84) + transform_drawing(
        _draw_shaft(34, WOOD) + draw_path("M0 20L5 32L0 37L-5 32Z", STEEL), -8, 0, -3.2
    )


def draw_arrow(colour: str) -> str:
    head = draw_path("M0 24L11 52L0 46L-11 52Z", STEEL) + fill_path("M0 27L9 50L0 45Z", DULL_STEEL)
    vanes = add_mirror_image(
        draw_path("M2 100L12 108V128L2 120Z", colour) + draw_line("M3 107l8 7M3 114l8 7", 1.4, WHITE)
    )
    return vanes + _draw_shaft(44, GOLD) + head
