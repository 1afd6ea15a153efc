"""The Choose a Contract dialog, which suggests the par contract."""

import re
from contextlib import suppress

from PySide6.QtWidgets import QDialog, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from cardtable.analysis.solver import Solver, SolverError
from cardtable.formats.pbn.trick_tags import parse_analysis
from cardtable.gui.main_window.jobs import TaskRunner
from cardtable.gui.widgets.basics import create_combo_box, create_plain_label
from cardtable.gui.widgets.dialogs import create_button_box
from cardtable.gui.widgets.fields import create_risk_combo, create_seat_combo
from cardtable.localization import N_, _, pgettext
from cardtable.model.board import Board
from cardtable.model.calls import STRAIN_BY_NAME, Contract, Risk, Strain
from cardtable.model.hands import is_full_deal
from cardtable.model.result_formatting import format_contract
from cardtable.model.rules import Rules
from cardtable.model.seats import SEAT_BY_NAME, SEATS, Seat, Vulnerability
from cardtable.tasks import Task
from cardtable.text_formatting import to_sentence_case
from cardtable.workspace.solving import solve_board

_PAR_PATTERN = re.compile(r"([NESW])[NESW]? ([1-7])(NT?|[SHDC])(X?)")
_DEFAULT_CONTRACT = Contract(3, Strain.NO_TRUMPS, declarer=Seat.SOUTH)
_LEADER_MESSAGE = N_("The player on declarer's left leads.")


def _format_strain(strain: Strain) -> str:
    if strain.trumps is None:
        return _("No trumps")
    return f"{strain.symbol} {to_sentence_case(strain.trumps.display_name)}"


class ContractDialog(QDialog):
    def __init__(self, parent: QWidget, board: Board, rules: Rules, solver: Solver, should_suggest_par: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Choose a Contract"))
        self._is_full_deal = is_full_deal(board.get_hands(rules))
        self._is_set_by_user = False
        self.level_combo = create_combo_box(_("Level"), {str(level): level for level in range(1, 8)})
        self.strain_combo = create_combo_box(_("Strain"), {_format_strain(strain): int(strain) for strain in Strain})
        self.risk_combo = create_risk_combo()
        self.declarer_combo = create_seat_combo(_("Declarer"), Seat.SOUTH)
        self.message_label = create_plain_label()
        declarer_label = QLabel(pgettext("between a contract and its declarer", "by"))
        row = QHBoxLayout()
        for widget in (self.level_combo, self.strain_combo, self.risk_combo, declarer_label, self.declarer_combo):
            row.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.addLayout(row)
        layout.addWidget(self.message_label)
        layout.addWidget(create_button_box(self, _("&Play"))[0])
        for combo_box in (self.level_combo, self.strain_combo, self.risk_combo, self.declarer_combo):
            combo_box.activated.connect(self._mark_set_by_user)
        self._show_contract(_DEFAULT_CONTRACT)
        self._solver_runner = TaskRunner(self)
        self.finished.connect(self._solver_runner.stop)
        if not self._is_full_deal:
            self.level_combo.hide()
            self.risk_combo.hide()
            self.message_label.setText(_(_LEADER_MESSAGE))
        elif should_suggest_par:
            self.message_label.setText(_("Finding the par contract…"))
            self._solver_runner.start(self._suggest_par(board, rules, solver))
        declared_contract = board.game.contract
        if declared_contract and not declared_contract.is_passed_out:
            self._show_contract(declared_contract)
            self._mark_set_by_user()

    @property
    def contract(self) -> Contract:
        strain = Strain(self.strain_combo.currentData())
        declarer = SEATS[self.declarer_combo.currentIndex()]
        if not self._is_full_deal:
            return Contract(0, strain, declarer=declarer)
        return Contract(self.level_combo.currentData(), strain, Risk(self.risk_combo.currentData()), declarer)

    def _mark_set_by_user(self) -> None:
        self._is_set_by_user = True

    def _show_contract(self, contract: Contract) -> None:
        self.level_combo.setCurrentIndex(max(0, contract.level - 1))
        self.strain_combo.setCurrentIndex(Strain.from_trumps(contract.trumps))
        self.risk_combo.setCurrentIndex(self.risk_combo.findData(contract.risk.value))
        self.declarer_combo.setCurrentIndex(Seat.SOUTH if contract.declarer is None else contract.declarer)

    def _suggest_par(self, board: Board, rules: Rules, solver: Solver) -> Task[None]:
        board = board._replace(dealer=board.effective_dealer, vulnerable=board.vulnerable or Vulnerability.NONE)
        with suppress(SolverError):
            board = yield from solve_board(board, solver, rules)
        analysis = parse_analysis(board)
        match = _PAR_PATTERN.search(analysis.par_contract) if analysis else None
        if not match:
            self.message_label.setText(_(_LEADER_MESSAGE))
            return
        par = Contract(int(match[2]), STRAIN_BY_NAME[match[3]], Risk(match[4]), SEAT_BY_NAME[match[1]])
        self.message_label.setText(_("Par is {contract}.").format(contract=format_contract(par)))
        if not self._is_set_by_user:
            self._show_contract(par)
