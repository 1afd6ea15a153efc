"""The middles of the aces and the number cards, which lie between the two index columns."""

from cardtable.model.cards import ACE, Card, Suit
from tools.art.ornaments import draw_ace_of_spades
from tools.art.shapes import add_rotated_copy, draw_pip

Point = tuple[int, int]

LEFT, MIDDLE, RIGHT = 92, 125, 158
TOP, CENTRE_Y = 55, 175
SIZES = {2: 66, 3: 66, 9: 47, 10: 46}  # by rank, where the default size would be too small or too large


def build_point_pair(y: int) -> list[Point]:
    return [(LEFT, y), (RIGHT, y)]


# By rank: the pips that have a rotated copy in the lower half, and those that have none.
LAYOUTS: dict[int, tuple[list[Point], list[Point]]] = {
    2: ([(MIDDLE, TOP + 12)], []),
    3: ([(MIDDLE, TOP + 12)], [(MIDDLE, CENTRE_Y)]),
    4: (build_point_pair(TOP), []),
    5: (build_point_pair(TOP), [(MIDDLE, CENTRE_Y)]),
    6: (build_point_pair(TOP), build_point_pair(CENTRE_Y)),
    7: (build_point_pair(TOP), [*build_point_pair(CENTRE_Y), (MIDDLE, 115)]),
    8: ([*build_point_pair(TOP), (MIDDLE, 115)], build_point_pair(CENTRE_Y)),
    9: (build_point_pair(TOP) + build_point_pair(135), [(MIDDLE, CENTRE_Y)]),
    10: ([*build_point_pair(TOP), (MIDDLE, 95), *build_point_pair(135)], []),
}


def draw_pips(card: Card, suit_colour: str) -> str:
    if card.rank == ACE:
        return (
            draw_ace_of_spades(suit_colour)
            if card.suit is Suit.SPADES
            else draw_pip(card.suit, MIDDLE, CENTRE_Y, 116, suit_colour)
        )
    size = SIZES.get(card.rank, 50)
    repeated_pips, single_pips = (
        "".join(draw_pip(card.suit, x, y, size, suit_colour) for x, y in points) for points in LAYOUTS[card.rank]
    )
    return add_rotated_copy(repeated_pips) + single_pips
