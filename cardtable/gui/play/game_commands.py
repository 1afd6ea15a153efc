"""The commands of a game against the computer. Most also apply to practice."""

from collections.abc import Callable

from PySide6.QtWidgets import QInputDialog, QWidget

from cardtable.analysis.solver import Solver
from cardtable.gui.main_window.actions import Command
from cardtable.gui.main_window.jobs import Flow
from cardtable.gui.widgets.dialogs import wait_for_acceptance
from cardtable.localization import _, ngettext
from cardtable.workspace.play.replay import Replay
from cardtable.workspace.workspace import Workspace


class GameCommands:
    """Commands that read `workspace.computer_game` only when run, since the first access imports the engine."""

    def __init__(self, window: QWidget, workspace: Workspace, solver: Solver) -> None:
        self._window = window
        self._workspace = workspace
        self._solver = solver

    def build_menu_entries(self) -> list[Command]:
        workspace = self._workspace

        def build_command(
            text: str, run: Callable[[], object], name: str, is_applicable: Callable[[Replay], object]
        ) -> Command:
            return Command(
                text,
                run,
                name=name,
                is_enabled=lambda: workspace.replay and is_applicable(workspace.replay),
                is_visible=lambda: workspace.replay and workspace.replay.is_in_progress,
            )

        def is_last_trick_visible() -> bool:
            return bool(workspace.scene.play and workspace.scene.play.is_last_trick_visible)

        last_trick_command = build_command(
            _("Last Trick"),
            lambda: workspace.computer_game.toggle_last_trick(),
            "last trick",
            lambda replay: replay.played_card_count > 3,
        )
        return [
            build_command(
                _("&Take Back"),
                lambda: workspace.computer_game.take_back(),
                "take back",
                lambda replay: replay.last_user_step is not None,
            ),
            build_command(_("Clai&m…"), self._claim, "claim", lambda replay: replay.position and replay.is_user_turn),
            last_trick_command._replace(is_checked=is_last_trick_visible, shortcuts="L", is_in_menu=False),
        ]

    def _claim(self) -> Flow[None]:
        game_controller = self._workspace.computer_game
        remaining_tricks = game_controller.count_claimable_tricks()
        dialog = QInputDialog(self._window)
        dialog.setWindowTitle(_("Claim"))
        template = ngettext(
            "Of the {count} trick left, your side &takes:",
            "Of the {count} tricks left, your side &takes:",
            remaining_tricks,
        )
        dialog.setLabelText(template.format(count=remaining_tricks))
        dialog.setIntRange(0, remaining_tricks)
        dialog.setIntValue(remaining_tricks)
        dialog.setOkButtonText(_("Claim"))
        yield from wait_for_acceptance(dialog)
        yield from game_controller.claim(dialog.intValue(), self._solver)
