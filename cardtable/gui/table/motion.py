"""Shuffle and move animations, as pure functions of time. They only display results, so skipping one is safe."""

import math
from collections.abc import Callable
from typing import NamedTuple

from cardtable.model.seats import Seat
from cardtable.render.table.fans import Pose
from cardtable.render.table.frames import Frame, compute_pile_poses
from cardtable.render.table.geometry import FULL_CARD_SHAPE, TableLayout

# In milliseconds, at normal speed.
_COLLECT_MS, _RIFFLE_MS, _RIFFLE_COUNT = 420, 480, 2
_RIFFLE_CARD_COUNT = 18
_MOVE_MS = 300

_MERGE_PROGRESS = 0.95  # of a collected card's path to the deck
_ROTATION_THRESHOLD_DEGREES = 3  # a smaller rotation is applied at once, so that the moving image stays sharp


class Clip(NamedTuple):
    duration_ms: float
    get_frame: Callable[[float], Frame]


def compute_eased_progress(time_ms: float, start_ms: float, duration_ms: float) -> float:
    progress = min(1.0, max(0.0, (time_ms - start_ms) / duration_ms))
    return progress * progress * (3 - 2 * progress)


def interpolate_value(start: float, end: float, progress: float) -> float:
    return end if progress >= 1 else start + (end - start) * progress


def interpolate_pose(start: Pose, end: Pose, progress: float) -> Pose:
    """Return the pose at `progress` (0 to 1) from `start` to `end`, flipping the card if their faces differ."""
    if progress >= 1:
        return end
    flip_progress = 0.0 if start.face is end.face else compute_eased_progress(progress, 0.25, 0.7)
    face = end.face if flip_progress > 0.5 else start.face
    # Reuse the image of `end`, unless it is too small to scale up.
    image_pose = end if face is end.face and end.scale > start.scale / 2 else start
    return Pose(
        face,
        interpolate_value(start.x, end.x, progress),
        interpolate_value(start.y, end.y, progress),
        image_pose.scale,
        image_pose.angle,
        zoom=interpolate_value(start.scale * start.zoom, end.scale, progress) / image_pose.scale,
        spin=interpolate_value(start.angle + start.spin, end.angle, progress) - image_pose.angle,
        flip_scale=abs(1 - 2 * flip_progress),
        shape=image_pose.shape if face else FULL_CARD_SHAPE,
    )


def _scale_poses(frame: Frame, card_width: int) -> list[Pose]:
    """Return the poses of `frame`, rescaled for a layout with `card_width`."""
    return [pose._replace(scale=pose.scale * (frame.card_width / card_width)) for pose in frame.poses]


def build_shuffle_clip(start_frame: Frame, layout: TableLayout) -> Clip:
    """Return a clip that collects the cards of `start_frame` and riffles them."""
    deck = compute_pile_poses(layout, 52)
    collect_ms = _COLLECT_MS if start_frame.poses != deck else 0
    start_poses = _scale_poses(start_frame, layout.card_width)

    def build_collect_frame(time_ms: float) -> Frame:
        poses = []
        for index, pose in enumerate(start_poses):
            layer, next_layer = (offset * len(deck) // len(start_poses) for offset in (index, index + 1))
            progress = compute_eased_progress(time_ms, 2 * index, _COLLECT_MS - 2 * len(start_poses))
            # The last card of a layer replaces the others as they arrive, or their shadows would add up to black.
            if progress < _MERGE_PROGRESS or layer != next_layer:
                poses.append(interpolate_pose(pose, deck[layer], progress))
        return Frame(poses, layout.card_width)

    def build_riffle_frame(time_ms: float) -> Frame:
        poses = []
        for index in range(_RIFFLE_CARD_COUNT):
            base_pose = deck[index * len(deck) // _RIFFLE_CARD_COUNT]
            side = 1 if index % 2 else -1
            drop_ms = _RIFFLE_MS * (0.36 + 0.4 * index / _RIFFLE_CARD_COUNT)
            split_progress = compute_eased_progress(time_ms, 0, 0.3 * _RIFFLE_MS)
            separation = split_progress - compute_eased_progress(time_ms, drop_ms, 0.24 * _RIFFLE_MS)
            lift = 0.08 * layout.card_width * math.sin(math.pi * separation / 2)
            x = base_pose.x + side * separation * 0.72 * layout.card_width
            poses.append(base_pose._replace(x=x, y=base_pose.y - lift, spin=side * separation * 13))
        # Keep only the topmost of identical poses, for the same reason.
        return Frame([*dict.fromkeys(reversed(poses))][::-1], layout.card_width)

    duration_ms = collect_ms + _RIFFLE_COUNT * _RIFFLE_MS
    return Clip(
        duration_ms,
        lambda time_ms: (
            build_collect_frame(time_ms)
            if time_ms < collect_ms
            else build_riffle_frame((time_ms - collect_ms) % _RIFFLE_MS)
        ),
    )


def _adjust_start_pose(start: Pose, end: Pose) -> Pose:
    """Return the pose to animate from: `end` itself if the card does not move."""
    if start._replace(dim_opacity=end.dim_opacity) == end:
        return end
    return start._replace(angle=end.angle) if abs(start.angle - end.angle) < _ROTATION_THRESHOLD_DEGREES else start


def build_transition_clip(start_frame: Frame, end_frame: Frame) -> Clip:
    """Return a clip that moves each card to its pose in `end_frame`. Hidden cards are matched by owner."""
    start_poses = _scale_poses(start_frame, end_frame.card_width)
    pose_by_card = {pose.card: pose for pose in start_poses if pose.card}
    end_cards = {pose.card for pose in end_frame.poses if pose.card}
    unmatched_by_owner: dict[Seat | None, list[Pose]] = {}
    for pose in start_poses:
        if pose.card not in end_cards:
            unmatched_by_owner.setdefault(pose.owner, []).append(pose)
    pairs = []
    for end in end_frame.poses:
        unmatched_poses = unmatched_by_owner.get(end.owner)
        if end.card in pose_by_card:
            pairs.append((pose_by_card[end.card], end))
        elif unmatched_poses:
            # Face down, since its destination may be a hidden hand.
            pairs.append((unmatched_poses.pop(0)._replace(face=None), end))
        else:
            pairs.append((end, end))

    duration_ms = _MOVE_MS if any(start != end for start, end in pairs) else 0
    pairs = [(_adjust_start_pose(start, end), end) for start, end in pairs]

    def build_frame(time_ms: float) -> Frame:
        progress = compute_eased_progress(time_ms, 0, _MOVE_MS)
        poses = []
        for start, end in pairs:
            if start is end:
                poses.append(end)
            else:
                pose = interpolate_pose(start, end, progress)
                poses.append(pose._replace(owner=end.owner, card=end.card, dim_opacity=end.dim_opacity))
        return end_frame._replace(poses=poses, is_static=False)

    return Clip(duration_ms, build_frame)
