"""Suit and call codes of the bidding tables: "H", "NT", "2H", "X" and "Pass". They are never displayed."""

from cardtable.model.cards import Suit

SUITS = ("S", "H", "D", "C")
MAJORS, MINORS = SUITS[:2], SUITS[2:]
STRAINS = ("C", "D", "H", "S", "NT")
BIDS = tuple(f"{level}{strain}" for level in range(1, 8) for strain in STRAINS)
BID_RANK = {bid: rank for rank, bid in enumerate(BIDS)}
GAME_BID = {"C": "5C", "D": "5D", "H": "4H", "S": "4S", "NT": "3NT"}


def get_level(call: str) -> int:
    """Return the level of `call`, or 0 if it is not a bid."""
    return int(call[0]) if call in BID_RANK else 0


def get_strain(call: str) -> str:
    """Return the strain of `call`, or "" if it is not a bid."""
    return call[1:] if call in BID_RANK else ""


def get_suit_name(suit: str) -> str:
    """Return the translated name of the suit letter `suit`."""
    return Suit(SUITS.index(suit)).display_name


def is_game(call: str) -> bool:
    """Return whether `call` is a bid of game or higher."""
    return call in BID_RANK and BID_RANK[call] >= BID_RANK[GAME_BID[get_strain(call)]]


def is_higher_strain(strain: str, other_strain: str) -> bool:
    return STRAINS.index(strain) > STRAINS.index(other_strain)


def list_other_suits(*suits: str) -> tuple[str, ...]:
    """Return the suits that are not in `suits`, from spades down."""
    return tuple(suit for suit in SUITS if suit not in suits)


def get_other_major(major: str) -> str:
    return "H" if major == "S" else "S"
