"""The Help menu."""

from typing import NamedTuple

from PySide6.QtCore import QSize, qVersion
from PySide6.QtGui import QAction

from cardtable.gui.files.open_commands import OpenCommands
from cardtable.gui.main_window.actions import ActionRegistry, Command
from cardtable.gui.main_window.jobs import Flow, open_dialog
from cardtable.gui.main_window.window import MainWindow
from cardtable.gui.widgets.dialogs import prompt_list_index, show_message_box
from cardtable.localization import N_, _
from cardtable.model.rules import BLOCKS, BRIDGE, FIVE_CARD, Rules
from cardtable.resources import RESOURCES_DIRECTORY, format_qt_notice
from cardtable.workspace.files.loading import NamedText
from cardtable.workspace.workspace import Workspace
lazy from cardtable.gui.help.dialog import HelpDialog
lazy from cardtable.version import __version__


class Example(NamedTuple):
    label: str
    title: str  # for the title bar
    file_name: str
    rules: Rules


EXAMPLES = (
    Example(N_("Bridge Hands from Three Decks"), N_("Three bridge decks"), "bridge.txt", BRIDGE),
    Example(N_("13 at a Time from Numbers"), N_("A deck of numbers"), "blocks.txt", BLOCKS),
    Example(N_("Five Cards and the Best Card"), N_("A five-card deal"), "five-card.txt", FIVE_CARD),
    Example(N_("Six Boards with Teaching Notes"), N_("Six teaching boards"), "lesson.pbn", BRIDGE),
    Example(N_("A Played Board with Comments"), N_("A played board"), "played.pbn", BRIDGE),
)


class HelpCommands:
    def __init__(
        self, window: MainWindow, workspace: Workspace, actions: ActionRegistry, open_commands: OpenCommands
    ) -> None:
        self._window = window
        self._workspace = workspace
        self._actions = actions
        self._open_commands = open_commands

    def build_menu_entries(self) -> list[Command]:
        return [
            Command(_("&How to Play"), lambda: self._workspace.computer_game.start_tutorial()),
            Command(_("&Keys and Decks"), self._show_help, "F1"),
            Command(_("&Examples…"), self._prompt_and_open_example),
            Command(_("&About Card Table"), self._show_about, role=QAction.MenuRole.AboutRole),
        ]

    def _prompt_and_open_example(self) -> Flow[None]:
        labels = [_(example.label) for example in EXAMPLES]
        example = EXAMPLES[(yield from prompt_list_index(self._window, _("Examples"), labels, _("Open")))]
        # Open it as text, so that Save cannot overwrite the installed file and the recent files do not list it.
        text = (RESOURCES_DIRECTORY / "examples" / example.file_name).read_text("utf-8")
        yield from self._open_commands.open([NamedText(text, _(example.title))])
        self._workspace.view_controller.set_rules(example.rules)
        if not self._workspace.board.fixed_hands:
            self._workspace.table.deal()

    def _show_help(self) -> None:
        open_dialog(HelpDialog(self._window, self._actions))

    def _show_about(self) -> None:
        summary = _("Shuffle, deal, edit and print deals.") + f"\n\n{format_qt_notice(qVersion())}"
        message_box = show_message_box(self._window, f"Card Table {__version__}", summary, is_error=False)
        message_box.setWindowTitle(_("About Card Table"))
        message_box.setIconPixmap(self._window.windowIcon().pixmap(QSize(64, 64), message_box.devicePixelRatio()))
