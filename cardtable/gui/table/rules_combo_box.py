"""The toolbar's combo box of rule sets."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem

from cardtable.localization import N_, _
from cardtable.model.rules import BLOCKS, BRIDGE, FIVE_CARD, RULE_SETS, Rules, parse_rules
from cardtable.workspace.workspace import Workspace

_PURPOSES = {
    BRIDGE.name: N_("Bridge, Whist, Hearts or Spades"),
    BLOCKS.name: N_("Four piles, cut from the deck"),
    FIVE_CARD.name: N_("Five-card hands"),
}
_DESCRIPTION_ROLE = Qt.ItemDataRole.AccessibleDescriptionRole
_CUSTOM_ITEM_DATA = "custom"


def describe_rules(rules: Rules) -> str:
    purpose = "" if rules.is_custom else _(_PURPOSES.get(rules.name, ""))
    return f"{purpose or rules.title}: {rules.summary}"


class RulesDelegate(QStyledItemDelegate):
    """A delegate that shows each item's description in the popup. The closed combo box shows only the title."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        option.text = index.data(_DESCRIPTION_ROLE)


class RulesComboBox(QComboBox):
    """A combo box whose item data is a rule set's name, or `_CUSTOM_ITEM_DATA`."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Rules"))
        self._has_delegate = False
        for name, rules in RULE_SETS.items():
            self.addItem(rules.title, name)
            self.setItemData(self.count() - 1, describe_rules(rules), _DESCRIPTION_ROLE)
        self.addItem(_("Custom…"), _CUSTOM_ITEM_DATA)

    def showPopup(self) -> None:
        if not self._has_delegate:
            self._has_delegate = True
            self.setItemDelegate(RulesDelegate(self))
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()

    def refresh(self, workspace: Workspace) -> None:
        rules = workspace.rules
        custom_rules = rules if rules.is_custom else parse_rules(workspace.preferences.custom_rules)
        default_description = _("Custom: 1 to 13 cards each, dealt and sorted your way")
        description = describe_rules(custom_rules) if custom_rules else default_description
        self.setItemData(self.findData(_CUSTOM_ITEM_DATA), description, _DESCRIPTION_ROLE)
        self.setCurrentIndex(self.findData(_CUSTOM_ITEM_DATA if rules.is_custom else rules.name))
        self.setToolTip(describe_rules(rules))
