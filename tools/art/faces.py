"""The courts' faces, hair and beards. A head is drawn about x = 0, with its brow at y = 54 and its chin at 105.

A head that is not seen from the front looks to the left.
"""

from typing import NamedTuple

from tools.art.cloth import draw_strands
from tools.art.shapes import (
    NO_STROKE,
    OUTLINE_COLOUR,
    RUBY,
    WHITE,
    add_mirror_image,
    draw_circle,
    draw_line,
    draw_path,
    fill_path,
    transform_drawing,
)

SKIN, SHADOW, BLUSH = "#fdebd7", "#f1c9a8", "#f9c9b8"


class Hair(NamedTuple):
    colour: str
    strand: str


SILVER, BLOND = Hair("#f3f2f0", "#77758a"), Hair("#f6d271", "#9a6516")
AUBURN, BROWN = Hair("#c8672c", "#5f2410"), Hair("#8d5a33", "#33190c")
RAVEN = Hair("#2f2a40", "#a39fc0")

_CHIN_SHADOW = fill_path("M-10 98H11V103Q2 111-10 108Z", SHADOW)
NECK = draw_path("M-13 90V122H14V90Z", SKIN) + _CHIN_SHADOW
BARE_NECK = draw_path("M-11 90V106L-30 114L0 140L30 114L12 106V90Z", SKIN) + _CHIN_SHADOW


def _draw_eye(x: float, half: float, gaze: float) -> str:
    lid = f"M{x - half:g} 70q{half:g}-6.4 {2 * half:g} 0"
    white = draw_path(f"{lid}q{-half:g} 4.6 {-2 * half:g} 0Z", WHITE, 'stroke-width=".6"')
    return white + draw_circle(x + gaze, 69.2, 2.5, OUTLINE_COLOUR, NO_STROKE) + draw_line(lid, 1.6)


def _draw_brow(inner: float, outer: float, weight: float) -> str:
    middle = (inner + outer) / 2
    under = f"M{inner:g} 64.5Q{middle:g} {61 - weight / 2:g} {outer:g} 64.5"
    return fill_path(f"{under}Q{middle:g} {59 - weight:g} {inner:g} {64.5 - weight:g}Z", OUTLINE_COLOUR)


def draw_lips(x: float) -> str:
    shape = fill_path("M-6 0Q-3-3.6 0-2Q3-3.6 6 0Q3 4 0 4Q-3 4-6 0Z", RUBY) + draw_line("M-6.5-.3Q0 1.4 6.5-.3", 0.7)
    return transform_drawing(shape, x, 92)


def draw_mouth(x: float) -> str:
    return transform_drawing(fill_path("M-4.5 1Q0 6 4.5 1Z", "#d9605c") + draw_line("M-7-.5Q0 2.5 7-.5", 1.2), x, 92)


def draw_full_face(brows: float, gaze: float = 0) -> str:
    skin = draw_path("M-22 48V74C-22 92-10 105 0 105C10 105 22 92 22 74V48Z", SKIN)
    nose = fill_path("M-3 65Q-2 75-5 82L-7 80Q-4 73-5 66Z", SHADOW) + draw_line(
        "M-3.5 65Q-2 74-4.5 82Q0 86.5 4.5 82.5", 1.1
    )
    sides = add_mirror_image(draw_circle(13.5, 82, 5, BLUSH, NO_STROKE) + _draw_brow(4, 18.5, brows))
    return skin + sides + nose + _draw_eye(-10.5, 6, gaze) + _draw_eye(10.5, 6, gaze)


def draw_turned_face(brows: float, gaze: float = -1.5) -> str:
    skin = draw_path("M-21 48C-23 58-22 64-21 69C-24 78-21 89-16 98Q-12 105-5 105C8 104 23 94 24 76V48Z", SKIN)
    cheek = draw_circle(10, 83, 6, BLUSH, NO_STROKE)
    nose = draw_line("M-8 64C-6 70-10 76-13 82Q-11 85.5-7 85Q-4 85.5-2.5 82.5", 1.2)
    return (
        skin
        + cheek
        + nose
        + _draw_brow(-8, -21, brows)
        + _draw_brow(-1, 16, brows)
        + _draw_eye(-14.5, 4.8, gaze * 0.7)
        + _draw_eye(6.5, 6.4, gaze)
    )


def draw_profile(brows: float, lip: str = "#d9605c") -> str:
    skin = draw_path(
        "M-19 48C-22 56-23 62-22 67Q-25 75-30 82Q-29 85.5-23.5 86L-25 90L-23 92.5L-24 95L-21.5 97.5"
        "C-24 104-19 107-13 106C-4 104 8 99 14 88L20 48Z",
        SKIN,
    )
    eye = draw_path("M-17.5 67.5Q-12 66.5-7 70.5Q-12 72.5-17 72Z", WHITE, 'stroke-width=".6"') + draw_circle(
        -15, 69.6, 2.3, OUTLINE_COLOUR, NO_STROKE
    )
    lines = draw_line("M-18.5 67.5Q-12 66-6.5 70.5", 1.6) + draw_line("M-24 83.5Q-20 85-20.5 81")
    smile = fill_path("M-25 89.5L-17 92L-23.5 96Z", lip) + draw_line("M-23 92.5Q-19 93-16 91.5")
    return skin + draw_circle(-8, 84, 6, BLUSH, NO_STROKE) + _draw_brow(-20, -4, brows) + eye + lines + smile


def draw_curl(x: float, y: float, hair: Hair, radius: float = 6) -> str:
    coil = draw_line("M-5 2C-4-5 4-4 3.5 .5C3 4-1.5 3.5-1 .5", 0.9, hair.strand)
    return transform_drawing(draw_circle(0, 0, 6, hair.colour) + coil, x, y, scale=radius / 6)


def draw_rolled_hair(hair: Hair) -> str:
    """Return one side of a head of hair that falls to the jaw and rolls up there."""
    fall = draw_path("M20 50H30C36 66 32 80 41 94L22 102C25 86 19 70 20 50Z", hair.colour)
    combed = draw_strands("23,52 23,70 28,84 26,98", "28,52 32,66 29,80 37,95", 3, hair.strand)
    return fall + combed + draw_curl(38, 98, hair, 6.5) + draw_curl(27, 102, hair, 6.5)


def draw_curly_hair(hair: Hair) -> str:
    """Return one side of a head of tight curls."""
    return "".join(draw_curl(x, y, hair, 7) for x, y in ((27, 92), (35, 84), (26, 80), (35, 71), (26, 68), (28, 57)))


def draw_long_hair(hair: Hair) -> str:
    """Return one side of a head of hair that waves down over the shoulder from a middle parting."""
    fall = draw_path(
        "M0 42C20 38 32 50 32 68C32 84 44 90 43 104C42 114 50 120 44 132C36 138 24 130 24 118C24 108 17 104 19 94"
        "C23 84 22 74 20 66C14 60 4 58 0 50Z",
        hair.colour,
    )
    crown = draw_strands("3,50 12,58 24,56 24,76", "6,45 20,44 29,52 29,72", 3, hair.strand)
    return fall + crown + draw_strands("24,76 24,100 24,100 30,126", "29,72 34,96 42,94 42,128", 4, hair.strand)


def draw_profile_hair(hair: Hair) -> str:
    fall = draw_path("M-4 50H28C36 66 30 82 38 96L6 102C10 84-2 72-4 50Z", hair.colour)
    combed = draw_strands("0,52 3,72 13,82 11,98", "25,52 32,66 26,82 34,96", 6, hair.strand)
    return fall + combed + draw_curl(35, 99, hair) + draw_curl(24, 102, hair) + draw_curl(12, 103, hair)


def draw_moustache(x: float, hair: Hair, is_curled: bool = False) -> str:
    curled = "M0 86C6 84 9 90 15 88Q18 87 18 83C22 90 14 95 7 92Q2 91 0 89Z"
    drooping = "M0 86C8 84 13 90 19 99C10 98 4 93 0 89.5Z"
    return transform_drawing(
        add_mirror_image(draw_path(curled if is_curled else drooping, hair.colour, 'stroke-width="1"')), x
    )


def draw_long_beard(hair: Hair) -> str:
    beard = draw_path(
        "M-22 76C-30 100-20 124 0 142C20 124 30 100 22 76C19 88 10 89 0 88C-10 89-19 88-22 76Z", hair.colour
    )
    combed = add_mirror_image(draw_strands("2,101 5,112 0,122 1,134", "21,92 23,106 14,120 7,130", 4, hair.strand))
    return beard + combed + draw_mouth(0) + draw_moustache(0, hair)


def draw_forked_beard(hair: Hair) -> str:
    beard = draw_path(
        "M-22 80C-28 98-26 116-20 130Q-10 124-6 113Q-2 125 8 131C18 116 27 98 24 72C18 86 6 89-6 88Q-18 89-22 80Z",
        hair.colour,
    )
    left = draw_strands("-21,98 -23,108 -21,116 -19,124", "-10,100 -9,108 -12,116 -16,122", 3, hair.strand)
    right = draw_strands("-3,100 -3,110 1,118 6,124", "20,88 20,102 14,112 10,122", 4, hair.strand)
    return beard + left + right + draw_mouth(-6) + draw_moustache(-6, hair)


def draw_curly_beard(hair: Hair) -> str:
    positions = (
        (-3, 113),
        (7, 110),
        (-13, 109),
        (15, 103),
        (-19, 99),
        (20, 94),
        (22, 84),
        (5, 103),
        (-11, 104),
        (-3, 105),
    )
    return (
        "".join(draw_curl(x, y, hair, 5.6) for x, y in positions)
        + draw_mouth(-6)
        + draw_moustache(-6, hair, is_curled=True)
    )


def draw_profile_beard(hair: Hair) -> str:
    beard = draw_path("M2 72C0 86-8 96-22 97C-27 106-28 116-33 125C-12 126 12 112 13 84Z", hair.colour)
    combed = draw_strands("-19,100 -22,108 -23,114 -28,122", "7,84 7,104 -6,117 -22,122", 5, hair.strand)
    return beard + combed + draw_path("M-24 86C-16 85-11 91-6 98C-14 98-18 92-25 90Z", hair.colour, 'stroke-width="1"')
