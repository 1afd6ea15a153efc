"""Generates the card art in resources/. Every shape is a path, so the result depends on no font."""

from pathlib import Path

from cardtable.model.cards import JACK, KING, NEW_DECK, QUEEN, Card, Suit
from cardtable.render.style import DARK_TEXT_COLOUR, SUIT_COLOURS
from tools.art.courts import draw_court
from tools.art.ornaments import draw_card_back
from tools.art.pips import draw_pips
from tools.art.shapes import add_rotated_copy, draw_path, draw_pip

RESOURCES = Path(__file__).resolve().parents[1] / "resources"
# Strokes in a box 34 wide and 52 high.
RANK_PATHS = {
    "A": "M0 52L17 0L34 52M6 37H28",
    "K": "M3 0V52M32 0L4 31M15 21L33 52",
    "Q": "M17 0C28 0 33 8 33 19V32C33 43 28 51 17 51C6 51 1 43 1 32V19C1 8 6 0 17 0ZM19 37L35 56",
    "J": "M15 0H29V36C29 47 24 52 15 52C7 52 2 47 2 39",
    "10": "M-2.5 0V52M25 0C33 0 36 6 36 15V37C36 46 33 52 25 52C17 52 14 46 14 37V15C14 6 17 0 25 0Z",
    "9": "M5 47C8 51 12 52 16 52C27 52 32 42 32 24C32 8 27 0 17 0C8 0 2 7 2 16C2 26 8 32 16 32C24 32 31 27 32 18",
    "8": "M17 24C9 24 4 19 4 12C4 5 9 0 17 0C25 0 30 5 30 12C30 19 25 24 17 24C8 24 2 30 2 38C2 46 8 52 17 52"
    "C26 52 32 46 32 38C32 30 26 24 17 24Z",
    "7": "M2 0H32C22 15 14 32 12 52",
    "6": "M29 5C26 1 22 0 18 0C7 0 2 10 2 28C2 44 7 52 17 52C26 52 32 45 32 36C32 26 26 20 18 20C10 20 3 25 2 34",
    "5": "M30 0H7L4 24C8 21 12 19 17 19C26 19 32 26 32 35C32 45 26 52 16 52C10 52 5 49 2 44",
    "4": "M25 52V0L0 37H35",
    "3": "M4 7C7 2 11 0 17 0C25 0 30 5 30 12C30 20 24 24 15 24C26 24 32 29 32 38C32 46 26 52 16 52C10 52 5 49 2 44",
    "2": "M3 11C4 4 9 0 17 0C25 0 31 5 31 14C31 27 12 35 3 52H32",
}


def draw_index(card: Card, suit_colour: str) -> str:
    width = 9.2 if card.rank == 10 else 10
    stroke = f'stroke="{suit_colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"'
    rank = draw_path(RANK_PATHS[card.rank_label], attributes=f'transform="translate(15 20)" {stroke}')
    return rank + draw_pip(card.suit, 32, 104, 38, suit_colour)


def wrap_svg(body: str, view_box: str = "0 0 250 350") -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}">{body}</svg>\n'


BLANK_CARD = '<rect x="1" y="1" width="248" height="348" rx="18" fill="#fff" stroke="#a9adb5" stroke-width="1.6"/>'


def draw_card_front(card: Card) -> str:
    suit_colour = SUIT_COLOURS[False][card.suit]
    middle = draw_court(card, suit_colour) if card.rank in (JACK, QUEEN, KING) else draw_pips(card, suit_colour)
    return wrap_svg(BLANK_CARD + middle + add_rotated_copy(draw_index(card, suit_colour)))


def draw_icon() -> str:
    cards = "".join(
        f'<g transform="translate({x} 130) rotate({angle})">'
        '<rect x="-56" y="-78" width="112" height="156" rx="13" fill="#fff" stroke="#0b3d26" stroke-width="4"/>'
        f"{draw_pip(suit, shift, 0, 72, suit_colour)}</g>"
        for x, angle, suit, suit_colour, shift in (
            (94, -14, Suit.HEARTS, SUIT_COLOURS[False][Suit.HEARTS], -8),
            (160, 12, Suit.SPADES, DARK_TEXT_COLOUR, 0),
        )
    )
    return wrap_svg(f'<rect x="4" y="4" width="248" height="248" rx="52" fill="#17683f"/>{cards}', "0 0 256 256")


def draw_all() -> dict[str, str]:
    return {
        "icon.svg": draw_icon(),
        "cards/back.svg": wrap_svg(BLANK_CARD + draw_card_back()),
        **{f"cards/{card.code}.svg": draw_card_front(card) for card in NEW_DECK},
    }


if __name__ == "__main__":
    (RESOURCES / "cards").mkdir(parents=True, exist_ok=True)
    for name, text in draw_all().items():
        (RESOURCES / name).write_text(text, "utf-8")
