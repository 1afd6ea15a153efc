"""Deals MiniBridge boards, and adds the announced points and the contract choice to a scene."""

from cardtable.localization import _, ngettext
from cardtable.model.board import Board
from cardtable.model.calls import BOOK_TRICKS, Bid, Call, Contract
from cardtable.model.dealing import deal_hands
from cardtable.model.game import Game
from cardtable.model.minibridge import (
    CONTRACT_BIDS,
    MINIBRIDGE_TAG,
    count_side_points,
    list_announced_points,
)
from cardtable.model.rules import BRIDGE
from cardtable.model.scoring import compute_declarer_score
from cardtable.model.seats import Seat, Vulnerability, get_board_dealer
from cardtable.model.shuffling import SeededRandom
from cardtable.model.viewpoint import Viewpoint
from cardtable.workspace.play.replay import Replay
from cardtable.workspace.play.tutorial_board import is_tutorial
from cardtable.workspace.scene import Scene
lazy from cardtable.workspace.play.tutorial_scene import add_tutorial_text


def deal_minibridge_board(seed: str, number: int) -> Board:
    """Return the first deal from `seed` that is not a 20-20 tie, as board `number` with nobody vulnerable."""
    random, dealer = SeededRandom(seed), get_board_dealer(number)
    while True:
        hands = deal_hands(random.shuffle_cards(), dealer, BRIDGE)
        board = Board(None, hands, dealer, number, Vulnerability.NONE, (MINIBRIDGE_TAG,))
        if list_announced_points(board):
            return board


def _format_contract_name(bid: Bid) -> str:
    """Return the MiniBridge name of `bid`, such as "game in spades"."""
    trumps = bid.strain.trumps
    template = _("part-score in {strain}") if bid.level == 1 else _("game in {strain}")
    return template.format(strain=_("no-trumps") if trumps is None else trumps.display_name)


def _format_short_name(contract: Contract) -> str:
    assert contract.strain is not None
    template = _("Part-score in {strain}") if contract.level == 1 else _("Game in {strain}")
    return template.format(strain=contract.strain.symbol)


def format_minibridge_outcome(game: Game) -> str:
    """Return the contract and declarer's trick count of the finished `game`, without bridge notation."""
    assert game.contract
    assert game.declarer is not None
    assert game.result is not None
    template = ngettext("{contract} by {seat}, {count} trick", "{contract} by {seat}, {count} tricks", game.result)
    return template.format(
        contract=_format_short_name(game.contract), seat=game.declarer.display_name, count=game.result
    )


def _describe_option(bid: Bid) -> str:
    trick_count = BOOK_TRICKS + bid.level
    score = compute_declarer_score(Contract(*bid), trick_count, is_vulnerable=False)
    message = _("A {contract} needs {count} of the 13 tricks, and then scores {score} or more.")
    return message.format(contract=_format_contract_name(bid), count=trick_count, score=score)


def _format_contract_hint(replay: Replay) -> str:
    hint = replay.session and replay.session.hint
    if hint is None or not isinstance(hint.choice, Bid):
        return ""
    return _("Hint: {move}. {reason}").format(move=_format_contract_name(hint.choice), reason=hint.reason)


def _list_opening_messages(view: Viewpoint, replay: Replay, declarer: Seat) -> list[str]:
    """Return the messages that explain the roles and the contract, until the user's first card."""
    contract, is_declaring = view.game.contract, declarer in replay.user_seats
    if contract is None:
        if not is_declaring:
            template = _("They have {points} of the 40 points, so {seat} declares, and you defend.")
        elif replay.session and declarer is replay.session.seat:
            template = _(
                "Your side has {points} of the 40 points, so you declare. "
                "Choose trumps (NT is none) and a goal, or ask for a hint."
            )
        else:
            template = _(
                "Your side has {points} of the 40 points. "
                "Choose trumps (NT is none) and a goal for {seat}, who declares, or ask for a hint."
            )
        return [template.format(points=count_side_points(view.announced_points, declarer), seat=declarer.display_name)]
    if is_declaring or contract.strain is None or replay.last_user_step is not None:
        return []
    message = _("They have {points} of the 40 points, and {seat} chooses a {contract}. You defend.")
    return [
        message.format(
            points=count_side_points(view.announced_points, declarer),
            seat=declarer.display_name,
            contract=_format_contract_name(Bid(contract.level, contract.strain)),
        )
    ]


def add_minibridge_state(scene: Scene, view: Viewpoint, replay: Replay) -> Scene:
    """Return `scene` with the announced points and, while `replay` has no contract, the choice of one."""
    scene = scene._replace(event=_("MiniBridge"), vulnerable=None)
    if replay.is_in_progress:
        scene = _add_announcements(scene, view, replay)
    return add_tutorial_text(scene, view, replay) if is_tutorial(replay.line) else scene


def _add_announcements(scene: Scene, view: Viewpoint, replay: Replay) -> Scene:
    declarer, play = replay.line.minibridge_declarer, scene.play
    assert declarer is not None
    assert play
    messages = _list_opening_messages(view, replay, declarer)
    if contract := view.game.contract:
        scene = scene._replace(outcome=(_format_short_name(contract), ""))
    else:
        options: dict[Call, str] = {bid: _describe_option(bid) for bid in CONTRACT_BIDS if replay.is_user_turn}
        play = play._replace(turn=declarer, call_options=options)
        roles = {declarer: _("declarer"), declarer.offset_by(2): _("dummy")} if len(view.hidden_seats) == 2 else {}
        seats = tuple(seat._replace(points=roles.get(seat.seat, seat.points)) for seat in scene.seats)
        scene = scene._replace(seats=seats, comments=_format_contract_hint(replay))
    dummy = scene.seats[declarer.offset_by(2)]
    dummy = dummy._replace(is_in_columns=not dummy.is_hidden)
    scene = scene._replace(seats=tuple(dummy if seat.seat is dummy.seat else seat for seat in scene.seats))
    comments = scene.comments if play.hinted_move else "\n".join(filter(None, [*messages, scene.comments]))
    return scene._replace(play=play, announced_points=view.announced_points, comments=comments)
