"""Frames: the poses of all the cards on the table at one instant."""

from typing import NamedTuple

from cardtable.model.cards import Card
from cardtable.model.play import Trick
from cardtable.model.seats import Seat
from cardtable.render.table.fans import Pose, compute_fan_poses, compute_spread_poses
from cardtable.render.table.geometry import (
    CARD_HEIGHT,
    MARKED_CARD_GROWTH,
    STARRED_CARD_GROWTH,
    Point,
    Rect,
    Seating,
    TableLayout,
    get_table_side,
)
from cardtable.workspace.scene import PlayScene, Scene, SeatScene, Stage
lazy from cardtable.render.table.columns import compute_column_poses

_CARDS_PER_LAYER = 13  # a pile is drawn as a few layers, since its cards cover each other
_TRICK_SCALE = 0.87
# By table side, in a z-order that leaves every index and star visible: x and y offsets in card widths, and angle.
_TRICK_OFFSETS = {3: (-0.8, 0.02, -5.0), 0: (-0.03, -0.49, 2.0), 2: (0.02, 0.5, -2.0), 1: (0.8, -0.04, 5.0)}
_TALLY_LINE_HEIGHT = 1.75  # in text sizes
_TALLY_WIDTH = 17


class Frame(NamedTuple):
    poses: list[Pose]  # bottom first
    card_width: int  # the width at scale 1
    is_static: bool = False
    cards_dealt: int = 0
    highlighted_seat: Seat | None = None  # whose turn it is


def build_seating(scene: Scene) -> Seating:
    growth = STARRED_CARD_GROWTH if scene.is_best_card_marked else MARKED_CARD_GROWTH
    hidden_seats = frozenset(seat.seat for seat in scene.seats if seat.is_hidden)
    return Seating(
        scene.hand_size,
        hidden_seats,
        growth,
        scene.bottom_seat,
        has_fixed_layout=scene.is_user_seated,
        is_justified=scene.play is not None,
    )


def compute_pile_poses(layout: TableLayout, card_count: int) -> list[Pose]:
    """Return the layers of a pile of `card_count` cards in the middle of the compass."""
    x, y = layout.centre
    layer_offset = 0.016 * layout.card_width * layout.centre_scale
    layers = range(-(-card_count // _CARDS_PER_LAYER))
    return [
        Pose(None, x - (layer - 1.5) * layer_offset, y - (layer - 1.5) * layer_offset, layout.centre_scale)
        for layer in layers
    ]


def compute_hand_poses(
    layout: TableLayout, seat: SeatScene, in_suits: bool, play: PlayScene | None = None
) -> list[Pose]:
    """Return the resting poses of `seat.faces`, in order, with the hinted and legal cards of `play` marked."""
    hinted_move = play.hinted_move if play else None
    starred_card = hinted_move if isinstance(hinted_move, Card) else seat.best_card
    legal_cards = play.legal_cards if play and seat.seat is play.turn else ()
    must_follow = 0 < len(legal_cards) < len(seat.faces)
    column_cards = list(filter(None, seat.faces)) if seat.is_in_columns else []
    unmarked_poses = (
        compute_column_poses(layout, seat.seat, column_cards)
        if column_cards
        else compute_fan_poses(layout, seat.seat, seat.faces, in_suits, starred_card)
    )
    poses = []
    for index, pose in enumerate(unmarked_poses):
        marked_pose, growth = pose, 0.0
        if index in seat.wrong_indices:
            marked_pose, growth = pose._replace(is_wrong=True), MARKED_CARD_GROWTH
        elif pose.face and pose.face is starred_card:
            marked_pose, growth = pose._replace(glow_opacity=1.0), STARRED_CARD_GROWTH
        elif must_follow and pose.face not in legal_cards:
            marked_pose = pose._replace(dim_opacity=1.0)
        elif must_follow and not hinted_move:
            growth = MARKED_CARD_GROWTH
        poses.append(marked_pose.with_growth(growth, layout.card_width) if growth and not column_cards else marked_pose)
    return poses


def compute_trick_pose(layout: TableLayout, seat: Seat) -> Pose:
    scale = _TRICK_SCALE * layout.centre_scale
    x, y = layout.centre
    dx, dy, angle = _TRICK_OFFSETS[get_table_side(seat, layout.bottom_seat)]
    return Pose(None, x + dx * scale * layout.card_width, y + dy * scale * layout.card_width, scale, angle, owner=seat)


def _compute_trick_poses(layout: TableLayout, trick: Trick, winner: Seat | None) -> list[Pose]:
    play_by_side = {
        get_table_side(trick.get_player(index), layout.bottom_seat): (trick.get_player(index), card)
        for index, card in enumerate(trick.cards)
    }
    poses = []
    for side in _TRICK_OFFSETS:
        if side in play_by_side:
            seat, card = play_by_side[side]
            poses.append(
                compute_trick_pose(layout, seat)._replace(face=card, glow_opacity=float(seat is winner), card=card)
            )
    return poses


def compute_tally_text_size(layout: TableLayout) -> float:
    corner = layout.corners[3]
    return min(layout.text_size * 1.1, corner.height / (4 * _TALLY_LINE_HEIGHT + 0.6), corner.width / 12)


def compute_tally_line_rect(layout: TableLayout, line_index: int) -> Rect:
    """Return the rectangle of a tally line. `line_index` 0 to 3 is the contract, NS tricks, EW tricks and turn."""
    corner = layout.corners[3]
    text_size = compute_tally_text_size(layout)
    width = min(corner.width, _TALLY_WIDTH * text_size) - 1.4 * text_size
    top = corner.top + corner.height - (0.3 + (4 - line_index) * _TALLY_LINE_HEIGHT) * text_size
    return Rect(corner.left + corner.width - width - 0.7 * text_size, top, width, _TALLY_LINE_HEIGHT * text_size)


def compute_pile_card_width(layout: TableLayout) -> int:
    return max(4, int(1.05 * compute_tally_text_size(layout)))


def _compute_won_trick_position(layout: TableLayout, winner: Seat, trick_count: int) -> Point:
    line_rect = compute_tally_line_rect(layout, 1 if winner.is_north_south else 2)
    text_size = compute_tally_text_size(layout)
    left = line_rect.left + 4.6 * text_size
    step = (line_rect.left + line_rect.width - left - text_size / 2) / 12
    return left + trick_count * step, line_rect.centre[1]


def compute_last_trick_rects(layout: TableLayout) -> list[Rect]:
    """Return the rectangles of the last trick's cards when it is shown again, in a row that replaces the tally."""
    top_line, bottom_line = compute_tally_line_rect(layout, 0), compute_tally_line_rect(layout, 3)
    step = top_line.width / 4
    width = min(0.94 * step, (bottom_line.top - top_line.bottom + 0.8 * top_line.height) / CARD_HEIGHT)
    height = CARD_HEIGHT * width
    y = (top_line.bottom + bottom_line.top + 0.5 * bottom_line.height - height) / 2
    return [Rect(top_line.left + (index + 0.5) * step - width / 2, y, width, height) for index in range(4)]


def _compute_last_trick_poses(layout: TableLayout, trick: Trick, winner: Seat) -> list[Pose]:
    poses = []
    for index, (card, rect) in enumerate(zip(trick.cards, compute_last_trick_rects(layout), strict=True)):
        seat = trick.get_player(index)
        scale = rect.width / layout.card_width
        poses.append(Pose(card, *rect.centre, scale, glow_opacity=float(seat is winner), owner=seat, card=card))
    return poses


def _build_play_frame(scene: Scene, play: PlayScene, layout: TableLayout) -> Frame:
    poses = []
    tricks = () if play.score_card else play.tricks
    last_trick = play.visible_last_trick
    collected_counts = {False: 0, True: 0}
    # A question about a lead needs the middle for its "?".
    is_last_collected = bool(scene.lesson and scene.lesson.is_asking and tricks and tricks[-1][1] is not None)
    for trick, winner in () if last_trick else tricks[: None if is_last_collected else -1]:
        assert winner is not None
        x, y = _compute_won_trick_position(layout, winner, collected_counts[winner.is_north_south])
        collected_counts[winner.is_north_south] += 1
        scale = compute_pile_card_width(layout) / layout.card_width
        poses += [
            Pose(None, x, y, scale, owner=trick.get_player(index), card=card) for index, card in enumerate(trick.cards)
        ]
    for seat in scene.seats:
        hand_poses = compute_hand_poses(layout, seat, scene.is_grouped_by_suit, play)
        poses += [pose._replace(owner=seat.seat, card=pose.face) for pose in hand_poses]
    if tricks and tricks[-1] != last_trick and not is_last_collected:
        poses += _compute_trick_poses(layout, *tricks[-1])
    if last_trick:
        poses += _compute_last_trick_poses(layout, *last_trick)
    return Frame(poses, layout.card_width, is_static=True, highlighted_seat=play.turn)


def build_static_frame(scene: Scene, layout: TableLayout) -> Frame:
    if scene.play:
        return _build_play_frame(scene, scene.play, layout)
    if scene.stage is Stage.WAITING:
        return Frame(compute_pile_poses(layout, 52), layout.card_width, is_static=True)
    if scene.stage is Stage.SPREAD:
        card_width, poses = compute_spread_poses(layout, scene.deck)
        return Frame(poses, card_width, is_static=True)
    poses = compute_pile_poses(layout, scene.stock_size)
    for seat in scene.seats:
        poses += compute_hand_poses(layout, seat, scene.is_grouped_by_suit)
    return Frame(poses, layout.card_width, is_static=True)
