"""The Rotate dialog, which selects a rotation and the boards to apply it to."""

from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from cardtable.gui.export.request import Scope, ScopeComboBox
from cardtable.gui.widgets.basics import create_combo_box, create_plain_label
from cardtable.gui.widgets.dialogs import create_button_box
from cardtable.localization import _
from cardtable.workspace.workspace import Workspace

# Item data for the two rotations that have no fixed seat offset.
_BY_DECLARER, _BY_NUMBER = "declarer", "number"


class RotateDialog(QDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Rotate"))
        rotations: dict[str, object] = {
            _("North's hand to South"): 2,
            _("East's hand to South"): 1,
            _("West's hand to South"): 3,
            _("Declarer's hand to South"): _BY_DECLARER,
            _("Dealer's hand to the seat that the board's number gives"): _BY_NUMBER,
        }
        default_rotation = None if workspace.board.game.declarer is None else _BY_DECLARER
        self.rotation_combo = create_combo_box(_("Move"), rotations, default_rotation)
        self.scope_combo = ScopeComboBox(workspace)
        self.effect_label = create_plain_label()
        self._default_scope = self.scope_combo.currentData()
        self._is_scope_automatic = len(workspace.state.selection) <= 1
        form = QFormLayout(self)
        form.addRow(_("&Move"), self.rotation_combo)
        form.addRow(_("&Boards"), self.scope_combo)
        form.setRowVisible(self.scope_combo, self.scope_combo.count() > 1)
        form.addRow(self.effect_label)
        form.addRow(create_button_box(self, _("Rotate"))[0])
        self.rotation_combo.currentIndexChanged.connect(self._on_rotation_changed)
        self.scope_combo.activated.connect(self._lock_scope)
        self._on_rotation_changed()

    def _lock_scope(self) -> None:
        self._is_scope_automatic = False

    def _on_rotation_changed(self) -> None:
        """Describe the rotation. The scope defaults to the set for rotation by number, else to the current board."""
        if self.is_by_number:
            self.effect_label.setText(_("Each board also takes its number's vulnerability."))
        else:
            self.effect_label.setText(_("The dealer and the vulnerability move with the hands."))
        if self._is_scope_automatic:
            scope = self._default_scope if self.is_by_number else Scope.THIS_DEAL
            self.scope_combo.setCurrentIndex(self.scope_combo.findData(scope))

    @property
    def is_by_number(self) -> bool:
        return bool(self.rotation_combo.currentData() == _BY_NUMBER)

    @property
    def seat_offset(self) -> int | None:
        """The clockwise seat offset, or None to put declarer South. It does not apply if `is_by_number`."""
        rotation = self.rotation_combo.currentData()
        return rotation if isinstance(rotation, int) else None
