"""A game built from values, for the writers' tests. Its tricks and score were worked out on paper."""

from cardtable.model.auction import AnnotatedCall, Auction
from cardtable.model.board import Board
from cardtable.model.calls import CALL_BY_NAME, Contract, Strain
from cardtable.model.cards import CARD_BY_NOTATION, Suit
from cardtable.model.game import Game
from cardtable.model.play import AnnotatedCard, Play
from cardtable.model.seats import Seat, Vulnerability


def parse_cards(text):
    return tuple(CARD_BY_NOTATION[code] for code in text.split())


HANDS = (
    parse_cards("SK SQ S7 S4 HK H8 H3 DA D7 D4 C8 C6 C2"),
    parse_cards("S9 S3 HQ HJ HT H6 D9 D8 D5 CK CJ C9 C4"),
    parse_cards("SA SJ ST S8 S5 HA H7 H2 D6 D2 CA C7 C3"),
    parse_cards("S6 S2 H9 H5 H4 DK DQ DJ DT D3 CQ CT C5"),
)
CALLS = ["1S", "Pass", "2NT", "Pass", "4S", "X", "Pass", "Pass", "Pass"]
TRICKS = [
    "DK DA D5 D2",  # West leads, North wins
    "SK S3 S5 S2",  # North
    "S4 S9 SA S6",  # South
    "D6 DT D4 D8",  # West
    "DQ D7 D9 S8",  # South ruffs
    "H2 H4 HK H6",  # North
    "H3 HT HA H5",  # South
    "H7 H9 H8 HJ",  # East
    "C4 CA C5 C2",  # South
    "C3 CT C6 C9",  # West
    "CQ C8 CJ C7",  # West
    "DJ S7 CK ST",  # South overruffs
    "SJ D3 SQ HQ",  # North: nine tricks, so one down, doubled and vulnerable: 200
]
PLAY = " ".join(TRICKS).split()


def build_played_board(cards_played=52, **changes):
    calls = [AnnotatedCall(CALL_BY_NAME[code.upper()]) for code in CALLS]
    calls[2] = calls[2]._replace(is_alerted=True, explanation="Four-card ♠ support")
    calls[5] = calls[5]._replace(comment="A bold double.")
    play = [AnnotatedCard(CARD_BY_NOTATION[code]) for code in PLAY]
    play[0] = play[0]._replace(explanation="Top of a sequence")
    play[4] = play[4]._replace(comment="Draw trumps first.")
    fields = {
        "players": ("Nord", "Øst", "Юг", "西"),
        "auction": Auction(Seat.SOUTH, tuple(calls)),
        "play": Play(Seat.WEST, Suit.SPADES, tuple(play[:cards_played])),
        "note": "Count your losers.\nThere are four.",
    }
    game = Game(**fields | changes).with_derived_fields(HANDS)
    return Board(fixed_hands=HANDS, dealer=Seat.SOUTH, number=7, vulnerable=Vulnerability.ALL, record=game)


def build_ending_board():
    hands = (parse_cards("SA HK"), parse_cards("S2 H2"), parse_cards("H3 D2"), parse_cards("SK HA"))
    play = Play(Seat.SOUTH, Suit.DIAMONDS, tuple(map(AnnotatedCard, parse_cards("D2 SK HK"))))
    contract = Contract(0, Strain.DIAMONDS, declarer=Seat.SOUTH)
    return Board(fixed_hands=hands, record=Game(contract=contract, play=play, result=1))
