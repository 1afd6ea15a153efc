"""A model of file and board content that is independent of the program's readers and writers."""

import random
import re
from typing import NamedTuple

CARD_CODES = [suit + rank for suit in "SHDC" for rank in "AKQJT98765432"]
NOTE_PATTERN = re.compile(r"note \d+")


class BoardContent(NamedTuple):
    """The content of a board that must not be lost."""

    hands: tuple[frozenset[str], ...]  # from North
    note: str


def extract_content(board, rules):
    hands = tuple(frozenset(card.code for card in hand) for hand in board.get_hands(rules))
    return BoardContent(hands, get_note(board))


def get_note(board):
    return board.game.note


def shuffle_deck(seed):
    return tuple(random.Random(seed).sample(CARD_CODES, 52))


def make_content(number):
    cards = shuffle_deck(number)
    return BoardContent(tuple(frozenset(cards[seat::4]) for seat in range(4)), f"note {number}")


def format_pbn(contents, header=""):
    def format_hand(hand):
        return ".".join("".join(code[1] for code in CARD_CODES if code in hand and code[0] == suit) for suit in "SHDC")

    games = [
        f'[Board "{number}"]\n[Deal "N:{" ".join(map(format_hand, content.hands))}"]\n[Result ""]\n{{{content.note}}}\n'
        for number, content in enumerate(contents, start=1)
    ]
    return f"% PBN 2.1\n{header}" + "\n".join(games)


def format_decks(decks):
    return "\n".join("North\n" + " ".join(cards) + "\n" for cards in decks)


def read_contents(path):
    """Return the board contents of a PBN file, or the decks of any other file."""
    text = path.read_text("latin-1")
    if not text.startswith("% PBN"):
        return [tuple(line.split()) for line in text.splitlines() if " " in line]
    contents = []
    for first_seat, deal, remaining_text in re.findall(r'\[Deal "(.):(.*?)"\](.*?)(?=\[Deal |\Z)', text, re.DOTALL):
        hands = [
            frozenset(suit + rank for suit, ranks in zip("SHDC", hand.split("."), strict=True) for rank in ranks)
            for hand in deal.split()
        ]
        north_index = -"NESW".index(first_seat)
        contents.append(
            BoardContent((*hands[north_index:], *hands[:north_index]), "".join(NOTE_PATTERN.findall(remaining_text)))
        )
    return contents
