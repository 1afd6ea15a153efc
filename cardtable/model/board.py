"""The Board type: a deal with its metadata and its game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cardtable.model.cards import Deck
from cardtable.model.dealing import deal_hands, derive_deck, is_same_deal
from cardtable.model.game import EMPTY_GAME, Game, Transcript
from cardtable.model.hands import Hands
from cardtable.model.review import Review
from cardtable.model.rules import Rules
from cardtable.model.seats import Seat, Vulnerability, get_board_dealer, get_board_vulnerability

MAX_BOARD_NUMBER = 999_999_999
_DECK_LIST_SAMPLE_SIZE = 500  # at each end; the window asks at every change, of up to 250,000 boards


class Tag(NamedTuple):
    """Metadata outside the deal and the game. Tags use PBN's names, since PBN defines the most."""

    name: str
    value: str
    trailing_text: str = ""  # what follows the tag, as written: calls, table rows, notes, comments


class SourceHeaders(NamedTuple):
    """The headers of a board's source file, retained for writing that format again."""

    pbn_header: tuple[str, ...] = ()
    lin_header: tuple[tuple[str, str], ...] = ()


class Board(NamedTuple):
    """A deck, fixed hands, or both, with metadata. Fixed hands do not depend on the dealer or the rule set."""

    deck: Deck | None = None
    fixed_hands: Hands | None = None
    dealer: Seat | None = None
    number: int | None = None
    vulnerable: Vulnerability | None = None
    tags: tuple[Tag, ...] = ()
    source_headers: SourceHeaders = SourceHeaders()
    record: Game | Transcript = EMPTY_GAME
    review: Review | None = None  # of its play; added just before the board is written, and never read from a file

    @property
    def game(self) -> Game:
        return self.record if isinstance(self.record, Game) else self.record.game

    @property
    def transcript(self) -> Transcript | None:
        """The source text of the game, if any. Reading this property does not parse the game."""
        return self.record.transcript if isinstance(self.record, Game) else self.record

    def with_game(self, **changes: Any) -> Board:
        """Return a copy with `changes` applied to the fields of its game."""
        return self.with_record(replace(self.game, **changes))

    def with_record(self, game: Game) -> Board:
        if game == self.game:
            return self
        if game.transcript and game == game.transcript.game:
            return self._replace(record=game.transcript)
        return self._replace(record=game)

    @property
    def effective_dealer(self) -> Seat:
        return self.dealer or Seat.NORTH

    def get_hands(self, rules: Rules) -> Hands:
        return self.fixed_hands or deal_hands(self.deck or (), self.effective_dealer, rules)

    def find_deck(self, rules: Rules) -> Deck | None:
        """Return a deck that deals this board's hands under `rules`, preferably its own, or None if no deck does."""
        if not self.fixed_hands or (
            self.deck and is_same_deal(deal_hands(self.deck, self.effective_dealer, rules), self.fixed_hands)
        ):
            return self.deck
        return derive_deck(self.fixed_hands, self.effective_dealer, rules)

    def with_implied_metadata(self) -> Board:
        """Return a copy in which a missing dealer or vulnerability is derived from the board number."""
        if not self.number or (self.dealer is not None and self.vulnerable):
            return self
        return self._replace(
            dealer=get_board_dealer(self.number) if self.dealer is None else self.dealer,
            vulnerable=self.vulnerable or get_board_vulnerability(self.number),
        )

    def with_default_metadata(self, default_number: int) -> Board:
        """Return a copy with a number (`default_number` if it has none), a dealer and a vulnerability."""
        return (self if self.number else self._replace(number=default_number)).with_implied_metadata()


def is_deck_list(boards: Sequence[Board]) -> bool:
    """Return whether `boards`, sampled at both ends, are decks with no number, vulnerability or game."""
    return bool(boards) and all(
        board.deck and not (board.number or board.vulnerable) and board.record is EMPTY_GAME
        for board in (*boards[:_DECK_LIST_SAMPLE_SIZE], *boards[-_DECK_LIST_SAMPLE_SIZE:])
    )
