"""The centre of a jack, queen or king: a figure and its rotated copy in a frame."""

from cardtable.model.cards import Card
from cardtable.render.style import COURT_COLOURS
from tools.art.figures import FIGURES
from tools.art.held_objects import HAND
from tools.art.robes import draw_cuff
from tools.art.shapes import (
    GOLD,
    NO_STROKE,
    OUTLINE_COLOUR,
    WHITE,
    add_rotated_copy,
    draw_circle,
    draw_path,
    draw_pip,
    fill_path,
    transform_drawing,
)

# The whole card but for its margin and the two indices.
FRAME = (
    "M69 13H228Q236 13 236 21V204Q236 212 228 212H197Q189 212 189 220V329Q189 337 181 337"
    "H22Q14 337 14 329V146Q14 138 22 138H53Q61 138 61 130V21Q61 13 69 13Z"
)
# QSvgRenderer cannot clip, so the shoulder that reaches into the index is painted out.
FRAME_MASK = "M8 100H61V130Q61 138 53 138H22Q14 138 14 146H8Z"
OUTLINE_STYLE = f'stroke="{OUTLINE_COLOUR}" stroke-width="1.3" stroke-linejoin="round"'


def draw_court(card: Card, suit_colour: str) -> str:
    shade, background = COURT_COLOURS[False][card.suit]
    figure = FIGURES[card.rank, card.suit](suit_colour, shade)
    held_object = transform_drawing(figure.held_object + draw_cuff(shade) + HAND, 207)
    medallion = (
        draw_circle(125, 175, 18, GOLD)
        + draw_circle(125, 175, 14.5, WHITE)
        + draw_pip(card.suit, 125, 175, 20, suit_colour, NO_STROKE)
    )
    layers = (
        fill_path(FRAME, background),
        add_rotated_copy(transform_drawing(figure.body, 125)),
        transform_drawing(figure.sash, 125),
        add_rotated_copy(fill_path(FRAME_MASK, WHITE)),
        draw_path(FRAME),
        add_rotated_copy(transform_drawing(figure.neck + figure.head, 125) + held_object),
        medallion,
    )
    return f"<g {OUTLINE_STYLE}>{''.join(layers)}</g>"
