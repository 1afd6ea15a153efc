"""The help dialog: dealing, deck formats and keyboard shortcuts."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout, QWidget

from cardtable.gui.main_window.actions import ActionRegistry, Command
from cardtable.gui.widgets.dialogs import fit_to_screen
from cardtable.localization import _, format_shortcut
from cardtable.markup import Html, build_html, format_html_message
from cardtable.model.board import Board
from cardtable.model.rules import BRIDGE
from cardtable.model.shuffling import SeededRandom
from cardtable.text_formatting import format_list
from cardtable.workspace.scene import format_deck


def _format_shortcut_row(command: Command) -> Html:
    keys = [format_shortcut(shortcut) for shortcut in command.shortcuts.split()]
    label = command.text.replace("&", "").rstrip("…")
    return build_html(t"<tr><td>{format_list(keys, conjunction='or')}&emsp;</td><td>{label}</td></tr>")


def _build_help_html(actions: ActionRegistry) -> Html:
    deck = format_deck(Board(SeededRandom("help").shuffle_cards()), BRIDGE)
    rows: list[Html] = []
    for menu in actions.menus:
        title = menu.text.replace("&", "")
        rows.append(build_html(t'<tr><th colspan="2" align="left" style="padding-top: 8px">{title}</th></tr>'))
        rows += [_format_shortcut_row(command) for command in menu.iter_commands() if command.shortcuts]
    dealing = _("To deal, click the deck, or press Enter or Space. Click a compass letter to pick the dealer.")
    deck_format = _("The dealer, if you like, and then 52 cards. Copy this one, and paste it on the table:")
    other_formats = format_html_message(
        _(
            "Cards can also be written {letter_example}, {symbol_example} or as the numbers 1 to 52. Hands work too: "
            "PBN, LIN, Bridge Base links, compass diagrams, and lines like {hand_example}."
        ),
        letter_example=t"<code>10H</code>",
        symbol_example=t"<code>♥10</code>",
        hand_example=t"<code>North: ♠AK4 ♥QJ2 ♦9753 ♣K84</code>",
    )
    swapping = _("Drag one card onto another. Or move with the arrow keys, and press Space on each.")
    sections = [
        (_("Dealing"), t"<p>{dealing}</p>"),
        (_("What a deck looks like"), t"<p>{deck_format}</p><pre>{deck}</pre><p>{other_formats}</p>"),
        (_("Swapping cards"), t"<p>{swapping}</p>"),
        (_("Keys"), t'<table cellpadding="2">{rows}</table>'),
    ]
    return build_html(t"<h3>{heading}</h3>{body}" for heading, body in sections)


class HelpDialog(QDialog):
    def __init__(self, parent: QWidget, actions: ActionRegistry) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Keys and Decks"))
        browser = QTextBrowser()
        browser.setAccessibleName(_("Help"))
        browser.document().setDocumentMargin(14)
        browser.setHtml(_build_help_html(actions))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(browser)
        layout.addWidget(buttons)
        fit_to_screen(self, 560, 640)
