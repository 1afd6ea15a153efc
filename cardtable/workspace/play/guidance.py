"""Text that addresses the user in a game or a practice: seat titles, the goal, and whose turn it is."""

from cardtable.localization import N_, _, ngettext
from cardtable.model.calls import Contract
from cardtable.model.cards import Suit
from cardtable.model.hands import count_points
from cardtable.model.play import Position
from cardtable.model.seats import Seat
from cardtable.model.viewpoint import Viewpoint
from cardtable.workspace.play.replay import Replay
from cardtable.workspace.scene import Scene, SeatScene

_TRUMP_MESSAGES = {
    Suit.SPADES: N_("Spades are trumps."),
    Suit.HEARTS: N_("Hearts are trumps."),
    Suit.DIAMONDS: N_("Diamonds are trumps."),
    Suit.CLUBS: N_("Clubs are trumps."),
    None: N_("There are no trumps."),
}


def format_trick_target(contract: Contract, position: Position, user_seat: Seat) -> str:
    """Return how many more tricks the side of `user_seat` needs in `position` to make or beat `contract`."""
    if not contract.level or contract.declarer is None or position.total_tricks != 13:
        return _("Take as many tricks as you can.")
    is_declaring = contract.declarer.is_same_side(user_seat)
    won_count = position.count_tricks_won(user_seat)
    count = (contract.tricks_needed if is_declaring else 14 - contract.tricks_needed) - won_count
    if count <= 0:
        template = (
            _("You have made it. Try for extra tricks.")
            if is_declaring
            else _("You have beaten it. Try for extra tricks.")
        )
    elif count > position.total_tricks - len(position.tricks):
        template = (
            _("You can no longer make it. Take what you can.")
            if is_declaring
            else _("You can no longer beat it. Take what you can.")
        )
    elif is_declaring and won_count:
        template = ngettext(
            "You need {count} more trick to make it.", "You need {count} more tricks to make it.", count
        )
    elif is_declaring:
        template = ngettext("You need {count} trick to make it.", "You need {count} tricks to make it.", count)
    elif won_count:
        template = ngettext(
            "You need {count} more trick to beat it.", "You need {count} more tricks to beat it.", count
        )
    else:
        template = ngettext("You need {count} trick to beat it.", "You need {count} tricks to beat it.", count)
    return template.format(count=count)


def _format_user_turn(view: Viewpoint, replay: Replay) -> str:
    position = view.position
    if position is None:
        return _("Your turn to call")
    seat, is_lead = position.next_player, not position.trick.cards
    if len(replay.user_seats) == 1:
        return _("Your lead") if is_lead else _("Your turn")
    if replay.session and seat is replay.session.seat:
        return _("Your lead, from your hand") if is_lead else _("Your turn, from your hand")
    if seat is view.game.dummy:
        return _("Your lead, from dummy") if is_lead else _("Your turn, from dummy")
    return _("Your lead, from partner's hand") if is_lead else _("Your turn, from partner's hand")


def _with_relative_title(seat_scene: SeatScene, user_seat: Seat) -> SeatScene:
    if not seat_scene.seat.is_same_side(user_seat):
        return seat_scene
    name = _("You") if seat_scene.seat is user_seat else _("Partner")
    return seat_scene._replace(title=f"{name} · {seat_scene.seat.display_name}")


def with_guidance(scene: Scene, view: Viewpoint, replay: Replay) -> Scene:
    """Return `scene` addressed to the user's seat in `replay`, or unchanged if the user has none."""
    play, user_seat = scene.play, replay.session and replay.session.seat
    if play is None or user_seat is None:
        return scene
    seats = [_with_relative_title(seat_scene, user_seat) for seat_scene in scene.seats]
    goal_lines: tuple[str, ...] = ()
    if replay.is_in_progress and play.turn is not None:
        if replay.is_user_turn:
            play = play._replace(turn_text=_format_user_turn(view, replay), is_user_turn=True)
        if view.position and (contract := view.game.contract):
            goal_lines = _(_TRUMP_MESSAGES[contract.trumps]), format_trick_target(contract, view.position, user_seat)
        elif not seats[user_seat].points:
            count = count_points(tuple(filter(None, view.faces[user_seat])))
            points = ngettext("{count} point", "{count} points", count).format(count=count)
            seats[user_seat] = seats[user_seat]._replace(points=points)
    return scene._replace(seats=tuple(seats), goal_lines=goal_lines, play=play)
