"""Display commands: preferences, hidden hands and the spread deck. They are outside the undo history."""

from datetime import date
from typing import Any

from cardtable.errors import CommandRejectedError
from cardtable.localization import _
from cardtable.model.rules import Rules
from cardtable.model.seats import Seat
from cardtable.workspace.scene import Scene
from cardtable.workspace.store import Store


class ViewController:
    def __init__(self, store: Store) -> None:
        self._store = store

    def set_preferences(self, **changes: Any) -> None:
        self._store.preferences = self._store.preferences._replace(**changes)
        self._store.refresh()

    def set_rules(self, rules: Rules) -> None:
        board = self._store.state.board
        if board.get_hands(rules) != board.get_hands(self._store.preferences.rules):
            self._store.require_no_game()
        self._store.preferences = self._store.preferences.with_rules(rules)
        self._store.refresh()

    def _require_no_session(self) -> None:
        self._store.require_no_game()
        replay = self._store.replay
        if replay and replay.session and self._store.hidden:
            raise CommandRejectedError(_("The computer's hands stay hidden while you practise"))
        if replay and replay.session:
            raise CommandRejectedError(_("The hand is over, so all four show. Leave Play to hide one"))

    def hide(self, seats: frozenset[Seat]) -> None:
        """Hide the hands of `seats`, and reveal the others."""
        self._require_no_session()
        self._store.discard_unfinished_game()
        self._store.hidden_by_user = seats
        self._store.revealed = frozenset(Seat) - seats
        self._store.refresh()

    @property
    def can_discard_match(self) -> bool:
        """Whether a match's hand waits face down. Today's Match is excluded, since it could then be restarted."""
        match = None if self._store.replay else self._store.find_counted_match()
        return match is not None and match.daily_date != date.today()

    def discard_match(self) -> None:
        if self.can_discard_match and (match := self._store.find_counted_match()):
            self._store.saved_games.discard_match(match)

    def toggle_hidden(self, seat: Seat) -> None:
        store = self._store
        self._require_no_session()
        store.require_no_counted_match()
        if seat in store.hidden:
            store.hidden_by_user -= {seat}
            store.revealed |= {seat}
        else:
            store.hidden_by_user |= {seat}
        store.refresh()

    def set_spread(self, is_spread: bool) -> None:
        if is_spread:
            self._store.require_no_game()
        self._store.is_spread = is_spread
        self._store.refresh()

    def set_override_scene(self, scene: Scene | None) -> None:
        """Show `scene`, such as a student's answer, instead of the board. None restores the board."""
        self._store.refresh(override_scene=scene)

    def set_presenting(self, is_presenting: bool) -> None:
        """Set presentation mode, which rejects edits that would drop part of a board's game."""
        self._store.is_presenting = is_presenting
