"""The options that every writer receives, and ExportError."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from cardtable.errors import InvalidInputError
from cardtable.localization import N_
from cardtable.model.board import Board
from cardtable.model.cards import Card, Hand
from cardtable.model.rules import BRIDGE, Rules
from cardtable.model.seats import SEATS, Seat
from cardtable.model.viewpoint import Viewpoint, build_viewpoint

PAPER_SIZES = (N_("A4"), N_("Letter"))
BOARDS_PER_PAGE = (18, 6, 1)
VISIBLE_SEATS: Final = "shown"  # selects each board's own non-hidden seats
type SeatSelection = tuple[Seat, ...] | Literal["shown"]


class ExportError(InvalidInputError):
    """The output cannot be written, as when the format cannot represent a deal."""


class ExportOptions(NamedTuple):
    rules: Rules = BRIDGE
    show_best_card: bool = False
    show_deck: bool = False
    unsorted: bool = False
    tricks: bool = False
    has_no_free_text: bool = False  # no board has names or comments, so PBN and LIN can stream their output
    title: str = ""
    boards_per_page: int = 18
    paper: str = "A4"
    seats: SeatSelection = SEATS  # whose hands are written
    game: bool = False  # adds the auction, contract, play, result and note
    review: bool = False  # with game, JSON has the review's keys for every deal, null where it has none
    fair: bool = False  # with review, each play error is judged by what its player could see
    points: bool = True  # prints each hand's high-card points
    enlarge_single_deal: bool = True  # a single deal fills its page, regardless of boards_per_page

    @property
    def is_handout(self) -> bool:
        """Whether the same seats are omitted from every board, so that no page may reveal their cards."""
        return self.seats != VISIBLE_SEATS and set(self.seats) != set(SEATS)

    @property
    def restricts_seats(self) -> bool:
        """Whether each board is redacted, to fixed seats or to its own visible seats."""
        return self.seats == VISIBLE_SEATS or self.is_handout

    def get_hidden_seats(self, board: Board) -> frozenset[Seat]:
        return board.game.hidden_seats if self.seats == VISIBLE_SEATS else frozenset(SEATS).difference(self.seats)

    def build_viewpoint(self, board: Board) -> Viewpoint:
        return build_viewpoint(
            board, self.rules, self.get_hidden_seats(board), hide_answers=self.seats == VISIBLE_SEATS
        )

    def redact_board(self, board: Board) -> Board:
        """Return `board` with only the data of a handout for `seats`. The other hands become unknown."""
        redacted = self.build_viewpoint(board).board
        game = redacted.game
        # Only a question of several lines needs the empty answer's label to mark its end.
        is_bare_question = game.question and not game.answer and "\n" not in game.question
        note = game.note.removesuffix("\nAnswer:") if is_bare_question else game.note
        return redacted.with_game(note=note, hidden_seats=game.hidden_seats & self.get_hidden_seats(board))

    def arrange_hand(self, hand: Hand) -> Sequence[Card]:
        return hand if self.unsorted else self.rules.sort(hand)
