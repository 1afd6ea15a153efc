from cardtable.formats.holdings import parse_dotted_deal
from cardtable.model.auction import AnnotatedCall, Auction
from cardtable.model.board import Board
from cardtable.model.calls import CALL_BY_NAME, STRAIN_BY_NAME, Contract
from cardtable.model.game import Game
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import SEATS, Seat
from cardtable.model.viewpoint import build_viewpoint
from tests.games import build_play


def build_viewpoint_after(deal, contract, cards="", calls="", leader=Seat.WEST):
    """Return the next player's viewpoint. South deals and declares, and a contract with no level is an ending's."""
    level, strain = (int(contract[0]), contract[1:]) if contract[0].isdigit() else (0, contract)
    declared_contract = Contract(level, STRAIN_BY_NAME[strain], declarer=Seat.SOUTH)
    auction = Auction(Seat.SOUTH, tuple(AnnotatedCall(CALL_BY_NAME[call]) for call in calls.split())) if calls else None
    game = Game(auction=auction, contract=declared_contract, play=build_play(leader, declared_contract.trumps, cards))
    hands = parse_dotted_deal(deal)
    to_play = game.play.list_positions(hands)[-1].next_player
    hidden = {Seat.EAST, Seat.WEST} if to_play.is_north_south else set(SEATS) - {to_play}
    return build_viewpoint(Board(fixed_hands=hands, record=game), BRIDGE, frozenset(hidden), game.step_count)
