"""Builds the table scene that shows a student's hands."""

from cardtable.checker.verdict import CheckResult, PrintedDeal
from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.model.cards import NEW_DECK
from cardtable.model.seats import SEATS
from cardtable.model.viewpoint import build_viewpoint
from cardtable.text_formatting import to_sentence_case
from cardtable.workspace.preferences import Preferences
from cardtable.workspace.scene import Scene, SeatScene, build_scene

_MAX_CARDS_PER_HAND = 20


def build_result_scene(deal: PrintedDeal, verdict: CheckResult, preferences: Preferences) -> Scene:
    """Return a scene of `deal` with the mistakes of `verdict` marked. An invalid token is a face-down card."""
    marked_tokens = {token for mistake in verdict.mistakes for token in mistake.tokens}
    seats = [SeatScene(seat, _("No hand"), (), (), is_hidden=False) for seat in SEATS]
    for hand in reversed(deal.hands):
        cards = hand.cards[:_MAX_CARDS_PER_HAND]
        seats[hand.seat] = SeatScene(
            hand.seat,
            hand.name,
            faces=tuple(token.card for token in cards),
            arrival_indices=tuple(range(len(cards))),
            is_hidden=False,
            wrong_indices=frozenset(index for index, token in enumerate(cards) if token in marked_tokens),
        )
    base_scene = build_scene(build_viewpoint(Board(NEW_DECK, dealer=deal.dealer), preferences.rules), preferences)
    return base_scene._replace(
        seats=tuple(seats),
        receivers=tuple(seat.seat for seat in seats for _face in seat.faces),
        hand_size=max(base_scene.hand_size, *(len(seat.faces) for seat in seats)),
        is_grouped_by_suit=False,
        deck=(),
        event="\n".join([_("Your answer"), to_sentence_case(deal.name)]),
        hands_text="",
        deck_text="",
        is_editable=False,
    )
