"""The Custom Rules dialog."""

from itertools import permutations

from PySide6.QtWidgets import QDialog, QFormLayout, QSpinBox, QVBoxLayout, QWidget

from cardtable.formats.options import ExportOptions
from cardtable.formats.text.exercise_output import format_hands
from cardtable.gui.widgets.basics import create_combo_box, create_plain_label
from cardtable.gui.widgets.dialogs import create_button_box
from cardtable.gui.widgets.text_colours import build_text_colours
from cardtable.localization import N_, _, ngettext
from cardtable.model.board import Board
from cardtable.model.cards import SUITS
from cardtable.model.rules import BLOCKS, BRIDGE, FIVE_CARD, MAX_HAND_SIZE, RULE_SETS, Rules
from cardtable.model.shuffling import SeededRandom

_SUIT_ORDERS = list(permutations(SUITS))
_CHECK_DESCRIPTIONS = {
    BRIDGE.name: N_("Check wants exactly these lines for each deck."),
    BLOCKS.name: N_("Check wants four sorted hands, with no card twice."),
    FIVE_CARD.name: N_("Check wants four hands in any order, and their best cards."),
}


class CustomRulesDialog(QDialog):
    def __init__(self, parent: QWidget, rules: Rules) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Custom Rules"))
        self.rule_set_combo = create_combo_box(
            _("Start from"), {rule_set.title: name for name, rule_set in RULE_SETS.items()}, rules.name
        )
        self.hand_size_spin_box = QSpinBox(minimum=1, maximum=MAX_HAND_SIZE)
        self.packet_spin_box = QSpinBox(minimum=1, maximum=MAX_HAND_SIZE)
        self.aces_combo = create_combo_box(_("Aces"), {_("High, above the king"): True, _("Low, below the two"): False})
        names = ("  ".join(suit.symbol for suit in order) for order in _SUIT_ORDERS)
        self.suit_order_combo = create_combo_box(_("Order of the suits"), dict.fromkeys(names))
        self.example_label = create_plain_label()
        self._note_label = create_plain_label()
        self._build_layout()
        self._show_rules(rules)
        self.rule_set_combo.activated.connect(lambda: self._show_rules(RULE_SETS[self.rule_set_combo.currentData()]))
        for spin_box in (self.hand_size_spin_box, self.packet_spin_box):
            spin_box.valueChanged.connect(self._update_example)
        for combo_box in (self.aces_combo, self.suit_order_combo):
            combo_box.currentIndexChanged.connect(self._update_example)
        self.hand_size_spin_box.setFocus()
        self.hand_size_spin_box.selectAll()

    @property
    def rules(self) -> Rules:
        rule_set = RULE_SETS[self.rule_set_combo.currentData()]
        suits = _SUIT_ORDERS[self.suit_order_combo.currentIndex()]
        return rule_set.with_overrides(
            self.hand_size_spin_box.value(), self.packet_spin_box.value(), suits, self.aces_combo.currentData()
        )

    def _build_layout(self) -> None:
        form = QFormLayout()
        form.addRow(_("&Start from"), self.rule_set_combo)
        form.addRow(_("&Cards each"), self.hand_size_spin_box)
        form.addRow(_("Cards at a &time"), self.packet_spin_box)
        form.addRow(_("&Aces"), self.aces_combo)
        form.addRow(_("&Order of the suits"), self.suit_order_combo)
        text_colours = build_text_colours(self.palette(), four_colours=False)
        self.example_label.setAccessibleName(_("Example"))
        self.example_label.setStyleSheet(
            "background: palette(base); border: 1px solid palette(mid); border-radius: 6px; padding: 10px"
        )
        self._note_label.setStyleSheet(f"color: {text_colours.muted}")
        # Reserve space for the longest texts, so that the dialog keeps its size as the values change.
        metrics = self.fontMetrics()
        self.example_label.setMinimumSize(metrics.horizontalAdvance("0" * 54), 2 * metrics.lineSpacing() + 24)
        self._note_label.setMinimumHeight(2 * metrics.lineSpacing())
        buttons, accept_button = create_button_box(self, _("Use These Rules"))
        accept_button.setDefault(True)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addLayout(form)
        for widget in (self.example_label, self._note_label, buttons):
            layout.addWidget(widget)

    def _show_rules(self, rules: Rules) -> None:
        self.hand_size_spin_box.setValue(rules.hand_size)
        self.packet_spin_box.setValue(rules.packet_size)
        self.aces_combo.setCurrentIndex(self.aces_combo.findData(rules.aces_high))
        self.suit_order_combo.setCurrentIndex(_SUIT_ORDERS.index(rules.suit_order))
        self._update_example()

    def _update_example(self) -> None:
        rules = self.rules
        board = Board(SeededRandom("example").shuffle_cards())
        lines = format_hands(board, ExportOptions(rules, show_best_card=True)).splitlines()
        self.example_label.setText(f"{lines[0]}\n{lines[4]}")
        stock_size = 52 - 4 * rules.hand_size
        template = ngettext("{count} card stays in the deck.", "{count} cards stay in the deck.", stock_size)
        stock_text = template.format(count=stock_size) if stock_size else _("The whole deck is dealt.")
        self._note_label.setText(f"{stock_text}\n{_(_CHECK_DESCRIPTIONS.get(rules.name, ''))}")
