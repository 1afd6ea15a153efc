"""The Statistics command, which tallies the open set, shows its charts, and saves or prints them."""

from cardtable.errors import CommandRejectedError
from cardtable.formats.diagnostics import sanitise_text
from cardtable.formats.options import ExportError
from cardtable.gui.export.export_commands import build_print_error, suggest_path
from cardtable.gui.main_window.actions import Command
from cardtable.gui.main_window.jobs import Flow, JobKind
from cardtable.gui.main_window.settings import Settings
from cardtable.gui.main_window.window import MainWindow
from cardtable.gui.widgets.dialogs import confirm_overwrite, prompt_save_path, wait_for_acceptance
from cardtable.localization import _
from cardtable.tasks import Task
from cardtable.workspace.workspace import Workspace
lazy from cardtable.analysis.statistics.summary import evaluate_fairness, summarise_tally
lazy from cardtable.analysis.statistics.tally import Tally
lazy from cardtable.gui.statistics.dialog import StatisticsDialog
lazy from cardtable.render.statistics.sheet import StatisticsSheet, print_sheet, render_pdf

_MIN_DEALS_WITH_HIDDEN_HANDS = 8


class StatisticsCommands:
    def __init__(self, window: MainWindow, workspace: Workspace, settings: Settings) -> None:
        self._window = window
        self._workspace = workspace
        self._settings = settings

    def build_menu_entry(self) -> Command:
        return Command(_("Statisti&cs…"), self._show, is_visible=lambda: self._workspace.state.boards)

    def _show(self) -> Flow[None]:
        self._workspace.require_idle()
        yield JobKind.COUNTING
        sheet = yield from self._compute_sheet()
        dialog = StatisticsDialog(self._window, sheet, self._workspace.preferences.paper)
        yield from wait_for_acceptance(dialog)
        if not dialog.printer:
            yield from self._save(sheet)
            return
        try:
            print_sheet(dialog.printer, sheet)
        except ExportError as error:
            raise build_print_error(error) from None
        self._workspace.show_status(_("Sent to the printer"))

    def _compute_sheet(self) -> Task[StatisticsSheet]:
        workspace = self._workspace
        boards = workspace.state.boards
        rules = workspace.rules
        name = workspace.file.name if workspace.file else ""
        tally = Tally()
        for board_index, board in enumerate(boards):
            tally.add(board.get_hands(rules))
            yield board_index / len(boards)
        if not tally.deal_count:
            raise CommandRejectedError(_("Statistics need four hands of 13 cards, and no board here has them"))
        if tally.deal_count < _MIN_DEALS_WITH_HIDDEN_HANDS:
            for board in boards:
                if workspace.hidden or (board.game.hidden_seats and board is not workspace.board):
                    raise CommandRejectedError(_("With so few deals, statistics would give away a hidden hand"))
                yield None
        summary = summarise_tally(tally)
        yield None
        return StatisticsSheet(name, summary, evaluate_fairness(summary))

    def _save(self, sheet: StatisticsSheet) -> Flow[None]:
        file = self._workspace.file
        source_path = self._settings.get_start_directory() / "statistics.pdf"
        if file and file.path:
            source_path = file.path.with_name(f"{file.path.stem} statistics.pdf")
        default_path = suggest_path(source_path, self._settings, ".pdf")
        path = yield from prompt_save_path(self._window, _("Save Statistics"), default_path)
        destination = yield from confirm_overwrite(self._window, path)
        yield JobKind.EXPORTING
        # `map` renders lazily, inside `write`, so a rendering error is reported like any other write error.
        chunks = map(render_pdf, [sheet], [self._workspace.preferences.paper])
        yield from self._workspace.saver.write(destination, chunks)
        self._workspace.show_status(_("Saved {file_name}").format(file_name=sanitise_text(path.name)))
