"""The Table menu's commands: shuffle, deal, step, seed, dealer and rules."""

from functools import partial

from PySide6.QtGui import QGuiApplication

from cardtable.gui.deck.panel import DeckPanel
from cardtable.gui.main_window.actions import Command, Menu
from cardtable.gui.main_window.jobs import Flow
from cardtable.gui.main_window.window import MainWindow
from cardtable.gui.table.view import TableView
from cardtable.gui.widgets.dialogs import prompt_text, wait_for_acceptance
from cardtable.localization import _
from cardtable.model.rules import RULE_SETS, parse_rules
from cardtable.model.seats import Seat
from cardtable.text_formatting import join_sentences
from cardtable.workspace.scene import Stage
from cardtable.workspace.workspace import Workspace
lazy from cardtable.gui.table.custom_rules import CustomRulesDialog


class DealCommands:
    def __init__(self, window: MainWindow, workspace: Workspace, table: TableView, deck_panel: DeckPanel) -> None:
        self._deck_panel = deck_panel
        self._window = window
        self._workspace = workspace
        self._table = table
        self._animator = table.animator
        self._is_replaying = False
        self._animator.caption_changed.connect(self._show_caption)

    def build_menu_entries(self) -> list[Command | Menu | None]:
        workspace = self._workspace
        step_back_command = Command(_("Step Back"), self._step_back, "Ctrl+,", "step-back", self._can_step_back)
        escape_command = Command(_("Finish the Animation, or Go Back"), self._on_escape, "Esc")
        deal_command = Command(_("&Deal"), self.deal, "Ctrl+D", "deal", get_label=self._get_deal_label)
        deck_commands = [
            Command(_("&Copy the Seed"), self._copy_seed, name="copy seed", is_enabled=lambda: workspace.seed),
            Command(_("Shuffle from a S&eed…"), self._prompt_seed, name="enter seed"),
            Command(_("&New Deck in Order"), workspace.table.reset_deck, name="new deck"),
        ]
        return [
            Command(_("&Shuffle"), workspace.table.shuffle, "Ctrl+R", "shuffle"),
            deal_command._replace(keeps_animation_running=True),
            Command(_("Shuffle &and Deal"), partial(workspace.table.shuffle, then_deal=True), "Ctrl+N"),
            Command(_("S&tep"), self.step, "Ctrl+.", "step", keeps_animation_running=True),
            step_back_command._replace(keeps_animation_running=True, is_in_menu=False),
            escape_command._replace(keeps_animation_running=True, is_in_menu=False),
            None,
            Menu(_("De&ck"), deck_commands),
        ]

    def _get_deal_label(self) -> str:
        if not self._animator.is_dealing:
            return _("&Deal")
        return _("Res&ume") if self._animator.is_paused else _("Pa&use")

    def deal(self) -> None:
        animator = self._animator
        workspace = self._workspace
        if animator.is_dealing and animator.is_paused:
            animator.resume()
            return
        if animator.is_dealing:
            animator.pause()
            return
        self._deck_panel.require_valid_deck()
        self._is_replaying = not workspace.state.is_waiting and not animator.is_playing
        animator.finish()
        workspace.table.deal()
        if not animator.is_playing:
            self._show_caption("")

    def _show_caption(self, caption: str) -> None:
        """Show `caption`, which names the last card dealt and is "" when the deal is over, in the status bar."""
        replay_hint = _("The same deal again. Shuffle for new hands") if self._is_replaying else ""
        self._workspace.show_status(join_sentences(caption, replay_hint))
        self._is_replaying = self._is_replaying and bool(caption)

    def step(self) -> None:
        if self._animator.is_dealing:
            self._animator.step()
            return
        self._deck_panel.require_valid_deck()
        self._animator.finish()
        self._workspace.replay_controller.leave()
        self._workspace.view_controller.set_spread(False)
        self._workspace.table.deal_if_waiting()
        self._animator.start_stepping()

    def _can_step_back(self) -> bool:
        scene = self._workspace.scene
        return scene.stage is Stage.DEALT and scene.is_editable and not scene.play

    def _step_back(self) -> None:
        if not self._animator.is_dealing:
            self._animator.finish()
        self._animator.step_back()

    def _on_escape(self) -> None:
        window = self._window
        table = self._table
        if self._animator.is_playing:
            self._animator.finish()
        elif self._workspace.replay:
            self._workspace.replay_controller.leave()
        elif window.isFullScreen():
            window.toggle_full_screen()
        elif self._workspace.scene.stage is Stage.SPREAD and not table.selection.focused_card:
            self._workspace.view_controller.set_spread(False)
        table.clear_selection()

    def set_dealer(self, seat: Seat) -> None:
        self._animator.finish()
        self._workspace.table.set_dealer(seat)

    def set_rules(self, name: str) -> Flow[None]:
        """Apply the rule set `name`, or open the Custom Rules dialog if no rule set has that name."""
        self._animator.finish()
        rules = RULE_SETS.get(name, self._workspace.rules)
        if name not in RULE_SETS:
            last_custom_rules = rules if rules.is_custom else parse_rules(self._workspace.preferences.custom_rules)
            dialog = CustomRulesDialog(self._window, last_custom_rules or rules)
            yield from wait_for_acceptance(dialog)
            rules = dialog.rules
        self._workspace.view_controller.set_rules(rules)
        self._workspace.show_status(f"{rules.title}: {rules.summary}")

    def _copy_seed(self) -> None:
        QGuiApplication.clipboard().setText(self._workspace.seed)
        self._workspace.show_status(_("Copied the seed. It deals the same cards again"))

    def _prompt_seed(self) -> Flow[None]:
        label = _("&Seed (any text; the same seed always gives the same deck):")
        seed = yield from prompt_text(self._window, _("Shuffle from a Seed"), label, _("Shuffle"))
        self._workspace.table.shuffle(seed.strip() or None)
