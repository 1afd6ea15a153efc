"""The combo box in which the user selects their own name among a set's players."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from cardtable.gui.main_window.settings import Settings
from cardtable.localization import _

_MAX_NAME_COUNT = 1000
_MAX_NAME_LENGTH = 60


class PlayerSelector(QWidget):
    player_selected = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._names: Sequence[str] = ()
        self.combo_box = QComboBox()
        self.combo_box.setAccessibleName(_("Your name"))
        self.combo_box.setToolTip(
            _("Where did I lose most? Pick your name to see what each board cost you, and your slips")
        )
        # A long name must not widen the panel.
        self.combo_box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.combo_box.setMinimumContentsLength(6)
        self.combo_box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.combo_box.activated.connect(self._save_selection)
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(_("Your name"), self.combo_box)
        self.hide()

    @property
    def player_name(self) -> str:
        """The selected name, or "" if none is selected or the set lacks the saved one."""
        return self.combo_box.currentData() or ""

    def set_names(self, names: Sequence[str]) -> None:
        """List the first `_MAX_NAME_COUNT` of `names` alphabetically, and select the saved name if `names` has it."""
        if names is self._names:
            return
        self._names = names
        saved_name = self._settings.load_player_name().casefold()
        matches = [name for name in names if name.casefold() == saved_name]
        self.combo_box.clear()
        self.combo_box.addItem(_("Not chosen"), "")
        for name in sorted({*names[:_MAX_NAME_COUNT], *matches}, key=str.casefold):
            self.combo_box.addItem(name[:_MAX_NAME_LENGTH], name)
        self.combo_box.setCurrentIndex(self.combo_box.findData(matches[0]) if matches else 0)
        self.setVisible(bool(names))

    def _save_selection(self) -> None:
        self._settings.save_player_name(self.player_name)
        self.player_selected.emit()
