"""Scores the user's games in IMPs against the computer's result on the same deals."""

from cardtable.analysis import solver
from cardtable.localization import _, ngettext
from cardtable.model.game import EMPTY_GAME, Game
from cardtable.model.result_formatting import format_contract
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import Seat
from cardtable.text_formatting import format_signed
from cardtable.workspace.play.line import Line
from cardtable.workspace.play.match import Match, ScoreSheetEntry
from cardtable.workspace.scene import MatchSummary, Outcome, ScoreCard
lazy from cardtable.workspace.play.minibridge import format_minibridge_outcome


def _format_imps(count: int) -> str:
    return ngettext("{count} IMP", "{count} IMPs", abs(count)).format(count=format_signed(count))


def _format_outcome(game: Game) -> str:
    contract = game.contract
    if contract is None or game.result is None:
        return format_contract(contract)
    margin = game.result - contract.tricks_needed
    if margin < 0:
        template = _("{contract}, down {count}")
    else:
        template = _("{contract}, made +{count}") if margin else _("{contract}, made")
    return template.format(contract=format_contract(contract), count=abs(margin))


def _judge_contract(game: Game, seat: Seat, is_minibridge: bool) -> tuple[str, Outcome]:
    """Return a headline, and whether the side of `seat` reached its goal of making or beating the contract."""
    if game.contract is None or game.declarer is None or game.result is None:
        return _("Passed out"), Outcome.DRAW
    is_made, is_declaring = game.result >= game.contract.tricks_needed, game.declarer.is_same_side(seat)
    if is_minibridge and is_declaring:
        template = _("You made your goal") if is_made else _("You missed your goal")
    elif is_minibridge:
        template = _("They made their goal") if is_made else _("You beat them")
    elif is_declaring:
        template = _("You made {contract}") if is_made else _("You went down in {contract}")
    else:
        template = _("They made {contract}") if is_made else _("You beat {contract}")
    return template.format(contract=game.contract), Outcome.WIN if is_made == is_declaring else Outcome.LOSS


def _get_outcome(imps: int) -> Outcome:
    return Outcome.WIN if imps > 0 else Outcome.LOSS if imps < 0 else Outcome.DRAW


def _format_hand_headline(imps: int) -> str:
    if imps == 0:
        return _("This hand is a draw")
    if imps > 0:
        template = ngettext("You won this hand by {count} IMP", "You won this hand by {count} IMPs", imps)
    else:
        template = ngettext("You lost this hand by {count} IMP", "You lost this hand by {count} IMPs", -imps)
    return template.format(count=abs(imps))


def _format_comparison(point_difference: int) -> str:
    """Return a sentence on `point_difference`, which is the user's score minus the other table's."""
    if point_difference == 0:
        return _("The computer played your cards at another table, and scored the same.")
    if point_difference > 0:
        template = _("The computer played your cards at another table, and did {points:,} points worse.")
    else:
        template = _("The computer played your cards at another table, and did {points:,} points better.")
    return template.format(points=abs(point_difference))


def _build_match_summary(match: Match) -> MatchSummary:
    won, lost = match.imp_totals
    outcome = _get_outcome(won - lost)
    headlines = {
        Outcome.WIN: _("You won the match"),
        Outcome.LOSS: _("The computer won the match"),
        Outcome.DRAW: _("The match is a draw"),
    }
    rows = tuple(
        (str(entry.board.number), _format_outcome(entry.first_attempt), format_signed(entry.counted_imps or 0))
        for entry in match.entries
        if entry.first_attempt
    )
    total = _("IMPs: you {won}, the computer {lost}").format(won=won, lost=lost)
    return MatchSummary(outcome, headlines[outcome], rows, total)


def _build_key(line: Line) -> object:
    return line.deal_key, line.as_board.dealer, line.as_board.vulnerable


class ScoreSheet:
    def __init__(self) -> None:
        self._entries: dict[object, ScoreSheetEntry] = {}

    def add_match(self, match: Match) -> None:
        for entry in match.entries:
            self._entries[_build_key(Line(entry.board, entry.board.get_hands(BRIDGE)))] = entry

    def get_entry(self, line: Line, seat: Seat) -> ScoreSheetEntry:
        """Return the entry for the deal of `line`, creating it if necessary."""
        board = line.as_board._replace(record=EMPTY_GAME)
        return self._entries.setdefault(_build_key(line), ScoreSheetEntry(board, seat))

    def find_entry(self, line: Line) -> ScoreSheetEntry | None:
        return self._entries.get(_build_key(line))

    def find_match(self, line: Line) -> Match | None:
        entry = self.find_entry(line)
        return entry.match if entry else None

    def find_pending_entry(self) -> ScoreSheetEntry | None:
        """Return the first entry that the user has finished and the other table has not, or None."""
        return next((entry for entry in self._entries.values() if entry.first_attempt and not entry.other_table), None)

    def build_score_card(self, line: Line, seat: Seat) -> ScoreCard:
        """Return the card for a finished `line`. A match's hand is won on IMPs, and any other on its contract."""
        entry, game = self.get_entry(line, seat), line.as_board.game
        score, imps, match = entry.compute_score(game, seat), entry.compute_imps(game, seat), entry.match
        is_minibridge = line.minibridge_declarer is not None
        format_outcome = format_minibridge_outcome if is_minibridge else _format_outcome
        headline, outcome = _judge_contract(game, seat, is_minibridge)
        user_row = (_("You"), format_outcome(game), format_signed(score))
        if entry.other_table is None or imps is None:
            other_row = (_("Other table"), _("Still playing…") if solver.is_installed() else _("Needs the solver"), "")
            explanation = _("The computer plays your cards at another table, to compare the scores.")
            return ScoreCard(headline, (user_row, other_row), (explanation,), None if match else outcome)
        other_score = entry.compute_score(entry.other_table, seat)
        rows = (user_row, (_("Other table"), format_outcome(entry.other_table), format_signed(other_score)))
        lines = [_format_comparison(score - other_score)]
        if imps and match:
            lines.append(_("The bigger the gap, the more IMPs, up to 24."))
        elif imps:
            lines.append(_("That gap counts as {imps}.").format(imps=_format_imps(imps)))
        elif score != other_score:
            lines.append(_("That gap is too small to count."))
        if game != entry.first_attempt:
            lines.append(_("Only your first try counts."))
        if match is None:
            return ScoreCard(headline, rows, (*lines, *self._list_total_lines()), outcome)
        card = ScoreCard(_format_hand_headline(imps), rows, tuple(lines), _get_outcome(imps))
        if match.is_over and match.find_next_entry(entry) is None:
            return card._replace(match_summary=_build_match_summary(match), next_label=_("New match"))
        return card

    def _list_total_lines(self) -> list[str]:
        """Return the total of the hands outside matches, or no line while it would repeat a single hand's IMPs."""
        all_gains = (entry.counted_imps for entry in self._entries.values() if entry.match is None)
        gains = [gain for gain in all_gains if gain is not None]
        template = ngettext("Total: {imps} in {count:,} hand.", "Total: {imps} in {count:,} hands.", len(gains))
        return [template.format(imps=_format_imps(sum(gains)), count=len(gains))] if len(gains) > 1 else []
