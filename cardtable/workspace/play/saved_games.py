"""Tracks the hands and matches that can be resumed, and passes each change to a storage that outlives the process."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import dropwhile
from typing import Protocol

from cardtable.localization import _
from cardtable.workspace.play.match import Match
from cardtable.workspace.play.replay import PlaySession, Replay
from cardtable.workspace.play.score_sheet import ScoreSheet


def format_daily_name(daily_date: date) -> str:
    """Return the storage name of Today's Match on `daily_date`. All windows use it, so only one can hold that match."""
    return f"{daily_date:%Y%m%d}".zfill(16)


@dataclass(eq=False)
class SavedGame:
    """A single hand, or a match and its current hand."""

    name: str  # 16 hexadecimal digits
    replay: Replay
    match: Match | None = None
    written_snapshot: object = None

    @property
    def is_resumable(self) -> bool:
        return self.replay.is_unfinished_game or (self.match is not None and not self.match.was_result_shown)

    @property
    def is_obsolete(self) -> bool:
        """Whether it can be deleted. A finished daily match stays for its date, since only the first try counts."""
        return not self.is_resumable and not (self.match and self.match.daily_date == date.today())

    def build_snapshot(self) -> object:
        """Return a value that changes whenever the stored data does."""
        session, match = self.replay.session, self.match
        assert session
        results = match and [(entry.first_attempt, entry.other_table) for entry in match.entries]
        match_state = match and (results, match.was_result_shown)
        options = session.is_auto_bidding, session.read_page_count
        return self.replay.line, options, self.replay.is_unfinished_game, match_state

    def describe(self) -> str:
        if self.match is None:
            return _("An unfinished hand")
        template = _("A match, at hand {number} of {count}")
        if self.match.daily_date == date.today():
            template = _("Today's Match, at hand {number} of {count}")
        return template.format(number=self.replay.line.board.number, count=len(self.match.entries))


class GameStorage(Protocol):
    def iter_unclaimed(self) -> Iterator[SavedGame]:
        """Yield the stored games that no window holds, newest first."""

    def claim(self, name: str) -> SavedGame | None:
        """Lock and return the game `name`, or None if there is none. Raise CommandRejectedError if it is in use."""

    def write(self, game: SavedGame) -> None: ...

    def delete(self, name: str) -> None: ...


class SavedGames:
    def __init__(self, score_sheet: ScoreSheet) -> None:
        self.storage: GameStorage | None = None
        self._score_sheet = score_sheet
        self._games: list[SavedGame] = []  # those of this window, least recently played first

    def __len__(self) -> int:
        return len(self._games)

    def track(self, replay: Replay | None) -> None:
        """Record `replay` if it is a game, and write or delete each game that has changed."""
        if replay and replay.is_game and replay.user_seats:
            self._record(replay)
        for game in [game for game in self._games if game.is_obsolete]:
            self._remove(game)
        # The storage orders games by write time, so each game after a changed one is written again.
        changed_games = dropwhile(lambda game: game.build_snapshot() == game.written_snapshot, self._games)
        for game in changed_games:
            game.written_snapshot = game.build_snapshot()
            if self.storage:
                self.storage.write(game)

    def _record(self, replay: Replay) -> None:
        match, game = self._score_sheet.find_match(replay.line), self._find_game(replay)
        if match and match.is_over and replay.is_score_visible:
            match.was_result_shown = True
        if replay.session and replay.session.scored_line:
            replay = replay.with_step(replay.session.scored_line)
        if game is None:
            name = format_daily_name(match.daily_date) if match and match.daily_date else os.urandom(8).hex()
            game = SavedGame(name, replay, match)
            if not game.is_resumable:
                return
            if match is None:  # a new single hand replaces the previous one, and never a match
                for previous_game in [other for other in self._games if other.match is None]:
                    self._remove(previous_game)
            self._games.append(game)
        elif game is not self._games[-1]:
            self._games.remove(game)
            self._games.append(game)
            game.written_snapshot = None
        # Undo can return to an earlier hand of a match, which must not replace the hand in progress.
        if game.replay.line.deal_key == replay.line.deal_key or not self._is_counted_attempt(game.replay):
            game.replay = replay

    def _is_counted_attempt(self, replay: Replay) -> bool:
        entry = self._score_sheet.find_entry(replay.line)
        return entry is not None and entry.first_attempt is None

    def _find_game(self, replay: Replay) -> SavedGame | None:
        match = self._score_sheet.find_match(replay.line)
        for game in self._games:
            if game.match is match and (match or game.replay.line.deal_key == replay.line.deal_key):
                return game
        return None

    def _remove(self, game: SavedGame) -> None:
        self._games.remove(game)
        if self.storage:
            self.storage.delete(game.name)

    def find_new_hand(self, deal_key: object) -> Replay | None:
        """Return the saved game that was dealt as a new hand with `deal_key`, or None."""
        replays = (game.replay for game in self._games if game.replay.session and game.replay.session.is_new_hand)
        return next((replay for replay in replays if replay.line.deal_key == deal_key), None)

    def discard(self, replay: Replay) -> None:
        """Discard `replay`, which is a single hand or an uncounted attempt at a hand of a match."""
        game = self._find_game(replay)
        if game is None:
            return
        if game.match is None:
            self._remove(game)
        elif game.replay.line.deal_key == replay.line.deal_key:
            game.replay = self._restore_first_attempt(replay)

    def discard_match(self, match: Match) -> None:
        """Delete `match`, and turn its entries into single hands."""
        for game in [game for game in self._games if game.match is match]:
            self._remove(game)
        for entry in match.entries:
            entry.match = None

    def _restore_first_attempt(self, replay: Replay) -> Replay:
        """Return the scored first attempt at the deal of `replay`."""
        entry = self._score_sheet.find_entry(replay.line)
        assert entry
        assert entry.first_attempt
        game = entry.first_attempt
        cards = tuple(move.card for move in game.play.cards) if game.play else ()
        claimed_tricks = None if game.is_played_out(replay.line.hands) else game.result
        line = replace(replay.line, tried_auction=game.auction, tried_cards=cards, claimed_tricks=claimed_tricks)
        return Replay(line, line.last_step, PlaySession(entry.seat, is_new_hand=True, scored_line=line))

    def iter_waiting(self, current_replay: Replay | None) -> Iterator[SavedGame]:
        """Yield the resumable games other than that of `current_replay`: this window's, and then earlier runs'."""
        current_game = self._find_game(current_replay) if current_replay and current_replay.is_game else None
        yield from (game for game in reversed(self._games) if game.is_resumable and game is not current_game)
        if self.storage:
            yield from (game for game in self.storage.iter_unclaimed() if game.is_resumable)

    def is_claimed(self, game: SavedGame) -> bool:
        return game in self._games

    def claim(self, name: str) -> SavedGame | None:
        """Return the game `name`, or None if there is none. Raise CommandRejectedError if another window has it."""
        game = next((game for game in self._games if game.name == name), None)
        if game or self.storage is None:
            return game
        if game := self.storage.claim(name):
            self._games.append(game)
            if game.match:
                self._score_sheet.add_match(game.match)
        return game
