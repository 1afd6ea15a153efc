"""Scenes of a game that are built by hand, with South at the bottom."""

from cardtable.model.auction import AnnotatedCall, Auction
from cardtable.model.calls import CALL_BY_NAME
from cardtable.model.play import Trick
from cardtable.model.seats import Seat
from cardtable.workspace.scene import PlayScene, ScoreCard

SCORE_CARD = ScoreCard(
    "4♠ by South, made with an overtrick",
    (("You", "4♠ by South, made +1", "+650"), ("Computer", "3NT by North, down 2", "−200")),
    ("+13 IMPs on this hand, and +21 after 4 hands",),
)


def _build_scene(dealt_scene, calls, visible_seats, play):
    auction = Auction(Seat.NORTH, tuple(AnnotatedCall(CALL_BY_NAME[name]) for name in calls.split()))
    seats = tuple(
        seat._replace(best_card=None)
        if seat.seat.letter in visible_seats
        else seat._replace(best_card=None, is_hidden=True, faces=(None,) * 13)
        for seat in dealt_scene.seats
    )
    meanings = tuple(f"Meaning of call {index + 1}" for index in range(len(auction.calls)))
    play = play._replace(is_game=True, meanings=meanings)
    return dealt_scene._replace(
        seats=seats, auction=auction, is_best_card_marked=False, receivers=(), deck=(), play=play
    )


def build_bidding_scene(dealt_scene, calls="1H 1S", **fields):
    scene = _build_scene(dealt_scene, calls, "S", PlayScene(**fields))
    auction = scene.auction
    available_calls = {
        call: f"Shows <{call.code}>" for call in auction.list_legal_calls() if auction.next_caller is Seat.SOUTH
    }
    return scene._replace(play=scene.play._replace(turn=auction.next_caller, call_options=available_calls))


def build_play_scene(dealt_scene, visible_seats="SN", **fields):
    """Return a scene in which West has won the first trick and led to the second, and South is to play."""
    first_trick = Trick(
        Seat.WEST, tuple(dealt_scene.seats[Seat.WEST.offset_by(seat_offset)].faces[0] for seat_offset in range(4))
    )
    second_trick = Trick(
        Seat.WEST, tuple(dealt_scene.seats[Seat.WEST.offset_by(seat_offset)].faces[1] for seat_offset in range(3))
    )
    legal_cards = dealt_scene.seats[Seat.SOUTH].faces[1:4]
    play = PlayScene(
        Seat.SOUTH, "South to play", ((first_trick, Seat.WEST), (second_trick, None)), True, legal_cards, **fields
    )
    scene = _build_scene(dealt_scene, "P P 4S P P P", visible_seats, play)
    seats = tuple(seat._replace(faces=seat.faces[1 if seat.seat is Seat.SOUTH else 2 :]) for seat in scene.seats)
    return scene._replace(seats=seats)


def build_finished_scene(dealt_scene):
    return _build_scene(dealt_scene, "P P 4S P P P", "NESW", PlayScene(score_card=SCORE_CARD))
