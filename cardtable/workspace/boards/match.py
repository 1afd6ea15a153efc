"""Team match scoring: pairs the boards that were played at two tables, and totals their IMPs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cardtable.formats import board_tags
from cardtable.localization import _, ngettext
from cardtable.model.board import Board
from cardtable.model.game import Game
from cardtable.model.scoring import convert_to_imps
from cardtable.tasks import Task

_MAX_TEAM_NAME_LENGTH = 40
_MAX_LISTED_TOTALS = 3
_LIN_TEAM_FIELDS = slice(5, 8, 2)  # among the fields of vg


class Teams(NamedTuple):
    """A match's two teams. The home team sits North-South in the open room."""

    home: str
    visitors: str


@dataclass
class MatchTotal:
    home: int = 0
    visitors: int = 0
    board_count: int = 0


@dataclass
class Match:
    """The match results of a set. Indices are board indices in the set."""

    other_table_indices: dict[int, int] = field(default_factory=dict)
    swings: dict[int, int] = field(default_factory=dict)  # the home team's IMPs, by the open room's index
    totals: dict[Teams, MatchTotal] = field(default_factory=dict)  # a set may hold several matches
    hidden_hand_indices: set[int] = field(default_factory=set)  # among the keys of `other_table_indices`
    excluded_count: int = 0

    def get_north_south_imps(self, index: int) -> int | None:
        """Return North-South's IMPs on the board at `index`, in either room, or None without both scores."""
        if index in self.swings:
            return self.swings[index]
        swing = self.swings.get(self.other_table_indices.get(index, index))
        return None if swing is None else -swing

    def format_summary(self) -> str:
        """Return the totals as lines of text, or "" if the set has no match."""
        lines = [
            ngettext(
                "{home} {home_imps:,} – {visitors} {visitor_imps:,} IMPs, {count:,} board",
                "{home} {home_imps:,} – {visitors} {visitor_imps:,} IMPs, {count:,} boards",
                total.board_count,
            ).format(**teams._asdict(), home_imps=total.home, visitor_imps=total.visitors, count=total.board_count)
            for teams, total in list(self.totals.items())[:_MAX_LISTED_TOTALS]
        ]
        if (count := len(self.totals)) > _MAX_LISTED_TOTALS:
            message = ngettext("The first {limit} of {count:,} match", "The first {limit} of {count:,} matches", count)
            lines.append(message.format(limit=_MAX_LISTED_TOTALS, count=count))
        if lines and self.excluded_count:
            message = ngettext(
                "Left out: {count:,} board without a score at each of two tables",
                "Left out: {count:,} boards without a score at each of two tables",
                self.excluded_count,
            )
            lines.append(message.format(count=self.excluded_count))
        return "\n".join(lines)


def _get_room(board: Board) -> str:
    return board_tags.get_tag_value(board, "Room").lower()


def _read_teams(tables: Sequence[Board]) -> Teams:
    home = visitors = ""
    for board in tables:
        fields = dict(board.source_headers.lin_header).get("vg", "").split(",")
        lin_names = [*map(str.strip, fields[_LIN_TEAM_FIELDS]), "", ""]
        home = home or board_tags.get_tag_value(board, "HomeTeam") or lin_names[0]
        visitors = visitors or board_tags.get_tag_value(board, "VisitTeam") or lin_names[1]
    # Translators: default team names, from a team's seats in the open room or else at the first table.
    defaults = (_("Open NS"), _("Open EW")) if any(map(_get_room, tables)) else (_("First NS"), _("First EW"))
    return Teams(home[:_MAX_TEAM_NAME_LENGTH] or defaults[0], visitors[:_MAX_TEAM_NAME_LENGTH] or defaults[1])


def parse_game_uncached(board: Board) -> Game:
    """Return the game of `board`, parsed from a copy so that a large set does not cache every game."""
    return board.record if isinstance(board.record, Game) else replace(board.record).game


def _group_by_deal(boards: Sequence[Board], indices: list[int]) -> Task[list[list[int]]]:
    if len(indices) == 1:
        return [indices]
    groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for index in indices:
        # Strings, because the garbage collector would traverse a frozenset for each hand.
        key = tuple("".join(sorted(card.code for card in hand or ())) for hand in boards[index].fixed_hands or ())
        groups[key].append(index)
        yield None
    return list(groups.values())


def _find_open_closed_pair(boards: Sequence[Board], indices: list[int]) -> tuple[int, int] | None:
    if len(indices) != 2:
        return None
    first, second = indices
    rooms = _get_room(boards[first]), _get_room(boards[second])
    if rooms[0] and rooms[0] == rooms[1]:
        return None
    if rooms[0] == "closed" or rooms[1] == "open":
        return second, first
    return first, second


def _compare_tables(match: Match, boards: Sequence[Board], open_index: int, closed_index: int) -> None:
    match.other_table_indices |= {open_index: closed_index, closed_index: open_index}
    scores = []
    for index in (open_index, closed_index):
        game = parse_game_uncached(boards[index])
        scores.append(game.compute_score(boards[index].vulnerable))
        if game.hidden_seats:
            match.hidden_hand_indices.add(index)
    if scores[0] is None or scores[1] is None:
        match.excluded_count += 1
        return
    swing = match.swings[open_index] = convert_to_imps(scores[0] - scores[1])
    total = match.totals.setdefault(_read_teams([boards[open_index], boards[closed_index]]), MatchTotal())
    total.home += max(0, swing)
    total.visitors += max(0, -swing)
    total.board_count += 1


def compute_match(boards: Sequence[Board]) -> Task[Match]:
    """Return the match results of `boards`. Two boards are paired if no third has their number and deal."""
    indices_by_number: dict[int | None, list[int]] = defaultdict(list)
    for index, board in enumerate(boards):
        if board.fixed_hands:
            indices_by_number[board.number].append(index)
        yield None
    match = Match()
    for same_number_indices in indices_by_number.values():
        for indices in (yield from _group_by_deal(boards, same_number_indices)):
            if tables := _find_open_closed_pair(boards, indices):
                _compare_tables(match, boards, *tables)
            else:
                match.excluded_count += 1
            yield None
    return match
