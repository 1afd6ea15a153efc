"""A sample LIN game, and helpers that format a parsed game for assertions."""

from cardtable.model.board import Board
from tests.games import DOUBLED_AND_DOWN
from tests.samples import read_single_board

# The deal of DOUBLED_AND_DOWN: East deals, and leads against North's 4♠ doubled.
SOUTH, WEST, NORTH = "SJT84HAK5DA73CQ74", "S63H9742D852CAJT6", "SAKQ72H83DK64C952"
MD = f"md|4{SOUTH},{WEST},{NORTH},|"
BIDDING = "mb|p|mb|1C|mb|p|mb|1S|mb|p|mb|2S|mb|p|mb|3S|mb|p|mb|4S|mb|d|mb|p|mb|p|mb|p|"
CARDS = " ".join(DOUBLED_AND_DOWN.tricks)
WHOLE_PLAY = "".join(f"pc|{card}|" for card in CARDS.split())
LINK = f"https://www.bridgebase.com/tools/handviewer.html?s={SOUTH}&w={WEST}&n={NORTH}"


def parse_game(pairs):
    return read_single_board(MD + pairs).game


def build_board(game, number=1, sample=DOUBLED_AND_DOWN):
    return Board(
        None, sample.hands, sample.dealer, number, sample.vulnerable, record=game.with_derived_fields(sample.hands)
    )


def format_calls(game):
    return " ".join(annotated_call.call.code for annotated_call in game.auction.calls) if game.auction else ""


def format_cards(game):
    return " ".join(annotated_card.card.code for annotated_card in game.play.cards) if game.play else ""


def get_outcome(game):
    contract = game.contract
    if contract is None:
        return None, None, game.result
    return contract.code, None if contract.declarer is None else contract.declarer.letter, game.result
