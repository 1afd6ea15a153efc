"""The Edit tab's form for the contract, declarer and result."""

from PySide6.QtWidgets import QGridLayout, QWidget

from cardtable.editing.game_edit_buffer import GameEditBuffer
from cardtable.gui.editors.context import EditContext
from cardtable.gui.editors.form_widgets import SPACING
from cardtable.gui.widgets.basics import create_combo_box, create_plain_label
from cardtable.gui.widgets.fields import create_risk_combo
from cardtable.localization import _
from cardtable.model.calls import PASSED_OUT, Contract, Risk, Strain
from cardtable.model.game import Game
from cardtable.model.hands import get_hand_size
from cardtable.model.result_formatting import format_contract, format_result
from cardtable.model.seats import SEATS, Seat

_NO_VALUE, _PASSED_OUT_VALUE = -1, -2  # item data that no level or trick count can equal


class OutcomeForm(QWidget):
    def __init__(self, context: EditContext) -> None:
        super().__init__()
        self._context = context
        self._editor = context.workspace.editor
        self.level_combo = create_combo_box(_("Level"), {})
        self.strain_combo = create_combo_box(
            _("Strain"), {strain.symbol: int(strain) for strain in Strain}, int(Strain.NO_TRUMPS)
        )
        self.risk_combo = create_risk_combo()
        self.declarer_combo = create_combo_box(
            _("Declarer"), {_("by {seat}").format(seat=seat.display_name): int(seat) for seat in SEATS}, int(Seat.SOUTH)
        )
        self.contract_label = create_plain_label()
        self.result_combo = create_combo_box(_("Result"), {})
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, SPACING)
        grid.setSpacing(SPACING)
        for index, combo_box in enumerate((self.level_combo, self.strain_combo, self.risk_combo, self.declarer_combo)):
            grid.addWidget(combo_box, *divmod(index, 2))
            combo_box.setMinimumWidth(1)
            combo_box.activated.connect(
                lambda: self._commit_buffer(_("Contract"), self._editor.edit_buffer.with_contract(self._contract))
            )
        grid.addWidget(self.contract_label, 2, 0, 1, 2)
        grid.addWidget(self.result_combo, 3, 0, 1, 2)
        self.result_combo.setMinimumWidth(1)
        self.result_combo.activated.connect(
            lambda: self._commit_buffer(_("Result"), self._editor.edit_buffer.with_result(self._tricks))
        )

    def _commit_buffer(self, undo_name: str, buffer: GameEditBuffer) -> None:
        self._context.try_edit(self, lambda: self._editor.apply_edit_buffer(undo_name, buffer))

    @property
    def _contract(self) -> Contract | None:
        level = self.level_combo.currentData()
        if level == _NO_VALUE:
            return None
        if level == _PASSED_OUT_VALUE:
            return PASSED_OUT
        risk = Risk(self.risk_combo.currentData()) if level else Risk.UNDOUBLED
        declarer = None if self.declarer_combo.currentIndex() < 0 else Seat(self.declarer_combo.currentData())
        return Contract(level, Strain(self.strain_combo.currentData()), risk, declarer)

    @property
    def _tricks(self) -> int | None:
        tricks: int = self.result_combo.currentData()
        return None if tricks == _NO_VALUE else tricks

    def refresh(self) -> None:
        buffer = self._editor.edit_buffer
        contract = buffer.contract
        has_calls = bool(buffer.auction.calls)
        self.contract_label.setText(format_contract(contract) or _("The auction is not over."))
        for combo_box in (self.level_combo, self.strain_combo, self.risk_combo, self.declarer_combo):
            combo_box.setVisible(not has_calls)
        self.contract_label.setVisible(has_calls)
        if not has_calls:
            self._show_contract(contract, get_hand_size(buffer.hands))
        self._show_result(buffer)

    def _show_contract(self, contract: Contract | None, cards_per_hand: int) -> None:
        levels = {_("No contract"): _NO_VALUE, **{str(level): level for level in range(1, 8)}}
        if cards_per_hand < 13 or (contract and contract.is_ending):
            # Translators: the next combo box holds the ending's strain.
            levels[_("Ending in")] = 0
        self.level_combo.clear()
        for text, level in {**levels, _("Passed out"): _PASSED_OUT_VALUE}.items():
            self.level_combo.addItem(text, level)
        for combo_box in (self.strain_combo, self.risk_combo, self.declarer_combo):
            combo_box.setEnabled(contract is not None and not contract.is_passed_out)
        if contract is None:
            self.level_combo.setCurrentIndex(self.level_combo.findData(_NO_VALUE))
        elif contract.strain is None:
            self.level_combo.setCurrentIndex(self.level_combo.findData(_PASSED_OUT_VALUE))
        else:
            self.level_combo.setCurrentIndex(self.level_combo.findData(contract.level))
            self.strain_combo.setCurrentIndex(contract.strain)
            self.risk_combo.setCurrentIndex(self.risk_combo.findData(contract.risk.value))
            self.risk_combo.setEnabled(contract.level > 0)
            self.declarer_combo.setCurrentIndex(-1 if contract.declarer is None else contract.declarer)

    def _show_result(self, buffer: GameEditBuffer) -> None:
        possible_results = buffer.possible_results
        result = buffer.result
        listed_results = set(possible_results)
        if result is not None:
            listed_results.add(result)
        self.result_combo.clear()
        self.result_combo.addItem(_("Result not known"), _NO_VALUE)
        for tricks in sorted(listed_results, reverse=True):
            self.result_combo.addItem(
                format_result(Game(contract=buffer.contract, result=tricks)) or str(tricks), tricks
            )
        self.result_combo.setCurrentIndex(self.result_combo.findData(_NO_VALUE if result is None else result))
        self.result_combo.setEnabled(len(possible_results) > 1)
