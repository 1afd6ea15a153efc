"""The deal animation: slow in the first round, to show who receives each card, and then fast."""

from itertools import accumulate
from typing import NamedTuple

from cardtable.gui.table.motion import Clip, compute_eased_progress, interpolate_pose
from cardtable.localization import _
from cardtable.model.seats import Seat
from cardtable.render.table.fans import Pose, compute_fan_poses
from cardtable.render.table.frames import Frame, compute_hand_poses, compute_pile_poses
from cardtable.render.table.geometry import TableLayout
from cardtable.workspace.scene import Scene

# In milliseconds, at normal speed.
_FLIGHT_MS = 320  # when only one card is in flight
_LATER_ROUNDS_MS, _MAX_FAST_GAP_MS, _MIN_SINGLE_FLIGHT_MS = 2300, 150, 130
_PACKET_CARD_GAP_MS, _PACKET_GAP_MS = 60, 380
_SORT_DELAY_MS, _SORT_MS, _RISE_MS = 100, 500, 220
_GAP_DECAY = 0.68  # the factor per card by which the gap decays from the first round's to the fast gap
_MAX_CONCURRENT_FLIGHTS = 3
_SPIN_THRESHOLD_DEGREES = 0.8  # a smaller spin is drawn as 0, which keeps the image sharp


class _Flight(NamedTuple):
    start_ms: float
    end_ms: float
    is_highlighted: bool  # False for fast cards, where the seat's highlight would flicker


class _DealtCard(NamedTuple):
    seat: Seat
    landing_pose: Pose
    final_pose: Pose
    hand_index: int  # in the sorted hand


def _compute_gaps(receivers: tuple[Seat, ...], in_packets: bool) -> list[float]:
    """Return the interval in milliseconds from each card's departure to the next card's."""
    if in_packets:
        next_seats = (*receivers[1:], None)
        return [
            _PACKET_CARD_GAP_MS if seat is next_seat else _PACKET_GAP_MS
            for seat, next_seat in zip(receivers, next_seats, strict=True)
        ]
    first_round_count = len(set(receivers))
    later_count = len(receivers) - first_round_count
    fast_gap = min(_MAX_FAST_GAP_MS, _LATER_ROUNDS_MS / max(1, later_count))
    return [_FLIGHT_MS] * first_round_count + [
        fast_gap + (_FLIGHT_MS - fast_gap) * _GAP_DECAY**count for count in range(1, later_count + 1)
    ]


def _schedule_flights(receivers: tuple[Seat, ...], one_at_a_time: bool) -> list[_Flight]:
    in_packets = len(receivers) > 1 and receivers[0] is receivers[1]
    gaps = _compute_gaps(receivers, in_packets)
    if one_at_a_time:
        gaps = [max(gap, _MIN_SINGLE_FLIGHT_MS) for gap in gaps]
    times = list(accumulate([*gaps, *gaps[-1:] * _MAX_CONCURRENT_FLIGHTS], initial=0.0))
    flights = []
    for step in range(len(receivers)):
        is_single = one_at_a_time or (step < len(set(receivers)) and not in_packets)
        end_ms = times[step + (1 if is_single else _MAX_CONCURRENT_FLIGHTS)]
        max_duration_ms = _MAX_CONCURRENT_FLIGHTS * _PACKET_CARD_GAP_MS if in_packets else _FLIGHT_MS
        flights.append(_Flight(times[step], min(end_ms, times[step] + max_duration_ms), is_single or in_packets))
    return flights


def _build_dealt_cards(scene: Scene, layout: TableLayout) -> list[_DealtCard]:
    """Return each card's landing pose and final pose, in dealing order."""
    cards: dict[int, _DealtCard] = {}
    for seat in scene.seats:
        steps = [step for step, receiver in enumerate(scene.receivers) if receiver is seat.seat]
        landing_poses = compute_fan_poses(layout, seat.seat, [seat.faces[index] for index in seat.arrival_indices])
        final_poses = compute_hand_poses(layout, seat, scene.is_grouped_by_suit)
        for step, landing_pose, hand_index in zip(steps, landing_poses, seat.arrival_indices, strict=False):
            cards[step] = _DealtCard(seat.seat, landing_pose, final_poses[hand_index], hand_index)
    return [cards[step] for step in sorted(cards)]


def list_static_poses(scene: Scene, layout: TableLayout) -> list[Pose]:
    """Return every resting pose of the deal. A card in flight reuses the image of one of them."""
    cards = _build_dealt_cards(scene, layout)
    return [
        *compute_pile_poses(layout, 1),
        *(card.landing_pose for card in cards),
        *(card.final_pose for card in cards),
        *(card.final_pose._replace(scale=1.0) for card in cards if card.final_pose.glow_opacity),
    ]


def format_caption(scene: Scene, cards_dealt: int) -> str:
    seat = scene.seats[scene.receivers[cards_dealt - 1]]
    arrival_index = scene.receivers[: cards_dealt - 1].count(seat.seat)
    face = seat.faces[seat.arrival_indices[arrival_index]]
    if face:
        template = _("Card {number} of {total}: {card} to {seat}")
    else:
        template = _("Card {number} of {total}: face down to {seat}")
    return template.format(number=cards_dealt, total=len(scene.receivers), card=face, seat=seat.seat.display_name)


def build_deal_clip(scene: Scene, layout: TableLayout, first: int, last: int, one_at_a_time: bool = False) -> Clip:
    """Return a clip that deals the cards in `range(first, last)`, and sorts the hands if that completes the deal."""
    cards = _build_dealt_cards(scene, layout)
    flights = _schedule_flights(scene.receivers, one_at_a_time)[first:last]
    if len(flights) == 1:
        flights = [_Flight(0, _FLIGHT_MS, is_highlighted=True)]
    clip_start_ms = flights[0].start_ms if flights else 0
    landing_ms = flights[-1].end_ms - clip_start_ms if flights else 0

    def build_flight_frame(time_ms: float) -> Frame:
        deal_time_ms = clip_start_ms + time_ms
        started_flights = [flight for flight in flights if flight.start_ms <= deal_time_ms]
        landed_count = first + sum(1 for flight in started_flights if flight.end_ms <= deal_time_ms)
        dealt_count = first + len(started_flights)
        poses = compute_pile_poses(layout, len(cards) + scene.stock_size - dealt_count)
        poses += [card.landing_pose for card in cards[:landed_count]]
        for step in range(landed_count, dealt_count):
            start_ms, end_ms, _is_highlighted = flights[step - first]
            top_pose = compute_pile_poses(layout, len(cards) + scene.stock_size - step)[-1].with_lift(1)
            progress = 1 - (1 - (deal_time_ms - start_ms) / (end_ms - start_ms)) ** 2
            poses.append(interpolate_pose(top_pose, cards[step].landing_pose, progress))
        is_highlighted = started_flights[-1].is_highlighted if started_flights else dealt_count > 0
        highlighted_seat = cards[dealt_count - 1].seat if is_highlighted else None
        return Frame(poses, layout.card_width, cards_dealt=dealt_count, highlighted_seat=highlighted_seat)

    if last < len(cards):
        return Clip(landing_ms, build_flight_frame)
    sort_clip = _build_sort_clip(cards, scene, layout)
    return Clip(
        landing_ms + sort_clip.duration_ms,
        lambda time_ms: (
            build_flight_frame(time_ms) if time_ms < landing_ms else sort_clip.get_frame(time_ms - landing_ms)
        ),
    )


def _build_sort_clip(cards: list[_DealtCard], scene: Scene, layout: TableLayout) -> Clip:
    stock = compute_pile_poses(layout, scene.stock_size)
    sorted_cards = sorted(cards, key=lambda card: (card.seat, card.hand_index))

    def compute_pose(card: _DealtCard, slide_progress: float, rise_progress: float) -> Pose:
        end_pose = card.final_pose
        if rise_progress == 1:
            return end_pose
        if end_pose.glow_opacity:  # the best card slides at the size of the others, and then grows
            start_pose = end_pose.with_growth(1 / end_pose.scale - 1, layout.card_width)
            if slide_progress == 1:
                return interpolate_pose(start_pose, end_pose, rise_progress)._replace(glow_opacity=rise_progress)
            end_pose = start_pose._replace(scale=1.0)
        pose = interpolate_pose(card.landing_pose, end_pose, slide_progress)
        return pose._replace(spin=0.0) if abs(pose.spin) < _SPIN_THRESHOLD_DEGREES else pose

    def build_frame(time_ms: float) -> Frame:
        slide_progress = compute_eased_progress(time_ms, _SORT_DELAY_MS, _SORT_MS)
        rise_progress = compute_eased_progress(time_ms, _SORT_DELAY_MS + _SORT_MS, _RISE_MS)
        poses = [card.landing_pose for card in cards]
        if slide_progress:
            poses = [compute_pose(card, slide_progress, rise_progress) for card in sorted_cards]
        if 0 < slide_progress < 1:
            # Paint left to right, so that every corner index stays visible while the cards cross, and one hand at a
            # time, since `TablePainter` skips the part of a card that the next pose covers.
            seat_by_pose = {pose: card.seat for pose, card in zip(poses, sorted_cards, strict=True)}
            poses.sort(key=lambda pose: (seat_by_pose[pose], pose.angle + pose.spin))
        return Frame(stock + poses, layout.card_width, cards_dealt=len(cards))

    return Clip(_SORT_DELAY_MS + _SORT_MS + _RISE_MS, build_frame)


def build_take_back_clip(scene: Scene, layout: TableLayout, step: int) -> Clip:
    """Return a clip in which the card at index `step` of the deal returns to the deck."""
    forward_clip = build_deal_clip(scene, layout, step, step + 1)
    end_frame = build_deal_clip(scene, layout, step, step).get_frame(0)

    def build_frame(time_ms: float) -> Frame:
        if time_ms >= forward_clip.duration_ms:
            return end_frame
        return forward_clip.get_frame(forward_clip.duration_ms - time_ms)._replace(cards_dealt=step)

    return Clip(forward_clip.duration_ms, build_frame)
