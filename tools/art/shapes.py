"""The colours, suit signs and SVG elements that all the art shares."""

from cardtable.model.cards import Suit

# None of these is a suit's colour or shade, which a four-colour deck replaces.
OUTLINE_COLOUR, WHITE, CREAM = "#221d33", "#fff", "#fdf3d9"
GOLD, OLD_GOLD, STEEL, DULL_STEEL = "#f3c13f", "#b9861c", "#f1f5fa", "#a9b6c8"
RUBY, LEAF, WOOD = "#c51f35", "#3c8c4a", "#8a5528"

NO_STROKE = 'stroke="none"'

# Each in a box from -50 to 50.
PIP_PATHS = {
    Suit.SPADES: "M0-54C11-31 46-14 46 13C46 27 36 36 24 36C15 36 8 31 4 23C5 37 9 46 19 53H-19"
    "C-9 46-5 37-4 23C-8 31-15 36-24 36C-36 36-46 27-46 13C-46-14-11-31 0-54Z",
    Suit.HEARTS: "M0 52C-11 28-48 5-48-22C-48-38-37-48-25-48C-12-48-3-40 0-27C3-40 12-48 25-48"
    "C37-48 48-38 48-22C48 5 11 28 0 52Z",
    Suit.DIAMONDS: "M0-56Q18-24 43 0Q18 24 0 56Q-18 24-43 0Q-18-24 0-56Z",
    Suit.CLUBS: "M0-52C13-52 22-42 22-30C22-21 17-14 10-7C16-11 21-12 27-12C40-12 49-2 49 11C49 24 40 34 27 34"
    "C17 34 9 29 4 19C5 36 9 46 19 53H-19C-9 46-5 36-4 19C-9 29-17 34-27 34C-40 34-49 24-49 11"
    "C-49-2-40-12-27-12C-21-12-16-11-10-7C-17-14-22-21-22-30C-22-42-13-52 0-52Z",
}


def draw_path(outline: str, fill: str = "none", attributes: str = "") -> str:
    return f'<path d="{outline}" fill="{fill}" {attributes}/>'


def fill_path(outline: str, fill: str) -> str:
    """Return a shape that has no outline, even within an outlined group."""
    return draw_path(outline, fill, NO_STROKE)


def draw_line(outline: str, width: float = 1, colour: str = OUTLINE_COLOUR) -> str:
    return draw_path(outline, attributes=f'stroke="{colour}" stroke-width="{width:g}"')


def draw_circle(x: float, y: float, radius: float, fill: str, attributes: str = "") -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}" {attributes}/>'


def draw_pip(suit: Suit, x: float, y: float, size: float, fill: str, attributes: str = "") -> str:
    return draw_path(PIP_PATHS[suit], fill, f'transform="translate({x:g} {y:g}) scale({size / 100:g})" {attributes}')


def transform_drawing(drawing: str, x: float, y: float = 0, angle: float = 0, scale: float = 1) -> str:
    return f'<g transform="translate({x:g} {y:g}) rotate({angle:g}) scale({scale:g})">{drawing}</g>'


def add_rotated_copy(half: str) -> str:
    """Return `half` and a copy rotated 180° about the centre of the card."""
    return f'{half}<g transform="rotate(180 125 175)">{half}</g>'


def flip_horizontally(drawing: str) -> str:
    return f'<g transform="scale(-1 1)">{drawing}</g>'


def add_mirror_image(right_half: str) -> str:
    return right_half + flip_horizontally(right_half)


def repeat_radially(drawing: str, count: int) -> str:
    """Return `count` copies of `drawing`, evenly spaced around the origin."""
    return "".join(f'<g transform="rotate({360 * index / count:g})">{drawing}</g>' for index in range(count))
