"""The Game type: players, auction, contract, play and result."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from cardtable.model.auction import AnnotatedCall, Auction
from cardtable.model.calls import Call, Contract
from cardtable.model.cards import Card, Suit
from cardtable.model.hands import Hands, get_hand_size
from cardtable.model.lessons import (
    Answer,
    Lesson,
    Question,
    format_note,
    has_question,
    normalise_note,
    parse_lesson,
    split_note,
)
from cardtable.model.play import AnnotatedCard, Play
from cardtable.model.seats import SEATS, Seat, Vulnerability
lazy from cardtable.model.scoring import compute_declarer_score


class GamePart(Enum):
    AUCTION = "auction"
    PLAY = "play"
    RESULT = "result"


class GameDiagnostic(NamedTuple):
    """A parse error in one part of a game. The moves before the error are retained."""

    part: GamePart
    message: str  # from `defer_subject`: complete it with `fill_subject`


@dataclass(frozen=True, slots=True)
class Game:
    """A board's record. Its names, comments and note are display text: suits are symbols, with no markup."""

    players: tuple[str, ...] = ("", "", "", "")  # by seat
    auction: Auction | None = None
    contract: Contract | None = None
    play: Play | None = None
    result: int | None = None  # declarer's total tricks: declared, claimed or counted
    note: str = ""
    hidden_seats: frozenset[Seat] = frozenset()  # the hands that start face down
    diagnostics: tuple[GameDiagnostic, ...] = ()
    # A writer of the source's format reuses the source text of each unchanged part.
    transcript: Transcript | None = field(default=None, compare=False, repr=False)

    def with_derived_fields(self, hands: Hands) -> Game:
        """Return a copy in which a missing contract, declarer or result is derived from the moves and `hands`."""
        contract = self.contract
        if contract is None or contract.declarer is None:
            contract = self._infer_contract()
        result = self.result
        if result is None and self.play and self.is_played_out(hands) and contract and contract.declarer is not None:
            winners = (trick.find_winner(self.play.trumps) for trick in self.play.list_tricks())
            result = sum(1 for winner in winners if winner.is_same_side(contract.declarer))
        if contract is self.contract and result == self.result:
            return self
        return replace(self, contract=contract, result=result)

    def _infer_contract(self) -> Contract | None:
        declared_contract = self.contract
        auction_contract = self.auction.contract if self.auction else None
        if declared_contract is None or (auction_contract and auction_contract.code == declared_contract.code):
            return auction_contract
        if declared_contract.level and self.play:
            return declared_contract._replace(declarer=self.play.leader.offset_by(-1))
        return declared_contract

    def is_played_out(self, hands: Hands) -> bool:
        return self.play is not None and len(self.play.cards) == 4 * get_hand_size(hands)

    def compute_score(self, vulnerable: Vulnerability | None) -> int | None:
        """Return North-South's score, or None if the contract, the result or `vulnerable` is unknown."""
        contract = self.contract
        if contract is None:
            return None
        if contract.is_passed_out:
            return 0
        if not contract.level or contract.declarer is None or self.result is None or vulnerable is None:
            return None
        score = compute_declarer_score(contract, self.result, vulnerable.is_vulnerable(contract.declarer))
        return score if contract.declarer.is_north_south else -score

    @property
    def call_count(self) -> int:
        return len(self.auction.calls) if self.auction else 0

    @property
    def step_count(self) -> int:
        """The number of calls and cards."""
        return self.call_count + (len(self.play.cards) if self.play else 0)

    @property
    def moves(self) -> tuple[AnnotatedCall | AnnotatedCard, ...]:
        """The calls and then the cards, indexed by step."""
        return (*(self.auction.calls if self.auction else ()), *(self.play.cards if self.play else ()))

    def get_call_or_card(self, step: int) -> Call | Card | None:
        """Return the call or card at index `step`, or None if the game has no such step."""
        if step >= self.step_count:
            return None
        move = self.moves[step]
        return move.call if isinstance(move, AnnotatedCall) else move.card

    @property
    def is_awaiting_call(self) -> bool:
        return self.auction is not None and not (self.auction.is_over or self.play)

    @property
    def declarer(self) -> Seat | None:
        if self.contract and self.contract.declarer is not None:
            return self.contract.declarer
        return self.play.leader.offset_by(-1) if self.play else None

    @property
    def dummy(self) -> Seat | None:
        return None if self.declarer is None else self.declarer.offset_by(2)

    @property
    def leader(self) -> Seat | None:
        """The opening leader, or None if no card can be played."""
        if self.play:
            return self.play.leader
        return None if self.declarer is None else self.declarer.offset_by(1)

    @property
    def trumps(self) -> Suit | None:
        if self.play:
            return self.play.trumps
        return self.contract.trumps if self.contract else None

    @property
    def student_seat(self) -> Seat:
        """South, or the next seat clockwise whose hand does not start face down."""
        return next((seat for seat in Seat.SOUTH.list_clockwise() if seat not in self.hidden_seats), Seat.SOUTH)

    def is_over(self, hands: Hands) -> bool:
        """Return whether the game is played out, is passed out or has a result. A truncated record is not over."""
        is_passed_out = self.contract is not None and self.contract.is_passed_out
        return self.result is not None or is_passed_out or self.is_played_out(hands)

    def without_play(self) -> Game:
        """Return a copy with only the players, the calls and their explanations, the contract and the hidden seats."""
        auction = self.auction
        if auction:
            auction = auction._replace(calls=tuple(move._replace(comment="") for move in auction.calls))
        return Game(self.players, auction, self.contract, hidden_seats=self.hidden_seats)

    @property
    def lesson(self) -> Lesson:
        if self.transcript and has_question(self.note) and self.note == self.transcript.game.note:
            return parse_lesson(self.transcript.list_note_comments())
        return parse_lesson(split_note(self.note))

    @property
    def question(self) -> Question:
        return self.lesson.question

    @property
    def answer(self) -> Answer:
        return self.lesson.answer

    def build_note(self, extra_comments: Sequence[str] = ()) -> str:
        """Return the note as one string with the same question, and with `extra_comments` after its answer."""
        lesson = parse_lesson([format_note(*self.lesson), *extra_comments])
        return normalise_note(lesson, "\n".join(filter(None, [self.note, *extra_comments])))

    def iter_comments(self) -> Iterator[str]:
        """Yield the non-empty comments on the calls, and then those on the cards."""
        return (move.comment for move in self.moves if move.comment)

    def rotate(self, seat_offset: int) -> Game:
        """Return a copy with every seat moved `seat_offset` seats clockwise."""
        return replace(
            self,
            players=tuple(self.players[seat.offset_by(-seat_offset)] for seat in SEATS),
            auction=self.auction and self.auction.rotate(seat_offset),
            contract=self.contract and self.contract.rotate(seat_offset),
            play=self.play and self.play.rotate(seat_offset),
            hidden_seats=frozenset(seat.offset_by(seat_offset) for seat in self.hidden_seats),
        )


EMPTY_GAME = Game()


@dataclass(frozen=True)
class Transcript(ABC):
    """The source text of a game. It is parsed on first access, so that large files load quickly."""

    hands: Hands
    dealer: Seat | None
    line_number: int = field(compare=False)

    @abstractmethod
    def _parse_game(self) -> Game:
        """Parse the game. Never raise: record each error in `Game.diagnostics`."""

    def list_note_comments(self) -> list[str]:
        """Return the comments that form the game's note. A format that stores them separately overrides this."""
        return split_note(self.game.note)

    @cached_property
    def game(self) -> Game:
        game = self._parse_game().with_derived_fields(self.hands)
        return game if game.transcript is self else replace(game, transcript=self)
