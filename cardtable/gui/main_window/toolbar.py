"""The toolbar. It shows the dealing controls or an activity's, and collapses them to fit the window's width."""

from collections import defaultdict

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from cardtable.gui.table.animator import Animator
from cardtable.gui.table.rules_combo_box import RulesComboBox
from cardtable.gui.widgets.basics import compute_icon_size, create_combo_box, format_action_tooltip, load_button_icon
from cardtable.gui.widgets.colours import get_theme_colours
from cardtable.localization import _
from cardtable.model.seats import SEATS
from cardtable.workspace.workspace import Workspace

_PRIMARY_ACTIONS = ("shuffle", "deal")
_WIDTH_MARGIN_PX = 12  # Qt hides the last button of a toolbar that only just fits
_DEALING_CONTROLS = frozenset(
    {"shuffle", "deal", "step", "step-back", "separator", "dealer", "rules", "captions", "spacer"}
)
WINDOW_CONTROLS = frozenset({"play", "open", "export", "panel"})
# The order in which a narrow toolbar hides a button's label, or a control that a menu, a key or the table duplicates.
_LABEL, _CONTROL = "label", "control"
_DEALING_COLLAPSE_ORDER = (
    ("captions", _CONTROL), ("open", _LABEL), ("step", _LABEL), ("open", _CONTROL), ("step-back", _CONTROL),
    ("separator", _CONTROL), ("play", _LABEL), ("step", _CONTROL), ("dealer", _CONTROL), ("export", _LABEL),
    ("shuffle", _LABEL), ("play", _CONTROL),
)  # fmt: skip
_ACTIVITY_COLLAPSE_ORDER = (
    ("open", _LABEL), ("export", _LABEL), ("open", _CONTROL), ("export", _CONTROL), ("play", _LABEL),
    ("play", _CONTROL), ("previous board", _LABEL), ("next board", _LABEL), ("first", _CONTROL), ("last", _CONTROL),
    ("last trick", _LABEL), ("claim", _LABEL), ("take back", _LABEL), ("run", _CONTROL), ("review", _CONTROL),
    ("practise", _CONTROL), ("keep", _CONTROL), ("slider", _CONTROL), ("leave", _LABEL),
)  # fmt: skip


class ToolBar(QToolBar):
    icon_colour_changed = Signal()
    _icon_colour = ""  # until the icons are loaded

    def __init__(self, actions: dict[str, QAction], workspace: Workspace, animator: Animator) -> None:
        super().__init__(_("Toolbar"))
        self._actions = actions
        self._workspace = workspace
        self._animator = animator
        self.setMovable(False)
        self.setIconSize(compute_icon_size(self))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggleViewAction().setVisible(False)
        self.buttons: dict[str, QToolButton] = {}
        self._widget_actions: defaultdict[str, list[QAction]] = defaultdict(list)
        self._applicable_names = _DEALING_CONTROLS | WINDOW_CONTROLS
        self.dealer_combo = create_combo_box(_("Dealer"), {seat.display_name: seat.letter for seat in SEATS})
        self.dealer_combo.setPlaceholderText(_("Unknown"))
        self.rules_combo = RulesComboBox()

        seed_menu = QMenu(self)
        seed_menu.addActions([actions[name] for name in ("copy seed", "enter seed", "new deck")])
        self._add_button("shuffle").setMenu(seed_menu)
        self.buttons["shuffle"].setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        # Reserve the width of the longest label, so that nothing shifts when the label changes.
        deal_button = self._add_button("deal")
        labels = (_("&Deal"), _("Pa&use"), _("Res&ume"))
        label_width = max(deal_button.fontMetrics().horizontalAdvance(label.replace("&", "")) for label in labels)
        deal_button.setMinimumWidth(label_width + 2 * self.iconSize().width() + 12)
        self._add_button("step")
        self._add_step_back()
        self._widget_actions["separator"].append(self.addSeparator())
        for name, combo_box in (("dealer", self.dealer_combo), ("rules", self.rules_combo)):
            label = QLabel(combo_box.accessibleName())
            label.setBuddy(combo_box)
            label.setContentsMargins(4, 0, 2, 0)
            self._widget_actions["captions"].append(self.addWidget(label))
            self._widget_actions[name].append(self.addWidget(combo_box))
            combo_box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._widget_actions["spacer"].append(self.addWidget(spacer))
        self._actions["play"].setIconText(_("Play"))
        self._add_button("play")
        self._add_button("open")
        self._add_button("export")
        self._add_button("panel").setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        self._load_icons()

    def insert_control(self, name: str, widget: QWidget, before: str) -> None:
        """Insert an activity's `widget` before the control named `before`. It is hidden until `refresh` names it."""
        self.setMinimumHeight(max(self.minimumHeight(), self.sizeHint().height()))  # so that the table keeps its size
        action = self.insertWidget(self._widget_actions[before][0], widget)
        action.setVisible(False)
        self._widget_actions[name].append(action)

    def _add_step_back(self) -> None:
        """Add the Step Back button, which retains its size while hidden, so that nothing shifts when a deal starts."""
        button = self._create_button("step-back")
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        policy = button.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        button.setSizePolicy(policy)
        container = QWidget()
        row = QHBoxLayout(container)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(button)
        self._widget_actions["step-back"].append(self.addWidget(container))

    def _add_button(self, name: str) -> QToolButton:
        button = self._create_button(name)
        self._widget_actions[name].append(self.addWidget(button))
        return button

    def _create_button(self, name: str) -> QToolButton:
        action = self._actions[name]
        button = self.buttons[name] = QToolButton(self)
        button.setObjectName(name)
        button.setDefaultAction(action)
        action.setIconVisibleInMenu(False)  # its colour suits only the toolbar
        font = button.font()
        font.setBold(name in _PRIMARY_ACTIONS)
        button.setFont(font)
        button.setIconSize(self.iconSize())
        button.setToolButtonStyle(self.toolButtonStyle())
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setAccessibleName(action.iconText())
        button.setAutoRaise(True)
        return button

    def _load_icons(self) -> None:
        colours = get_theme_colours()
        size = self.iconSize()
        self._icon_colour = colours.bar_text
        self._deal_icons = {name: load_button_icon(name, size, colours.accent_text) for name in ("deal", "pause")}
        for name in self.buttons.keys() - {"deal"}:
            self._actions[name].setIcon(load_button_icon(name, size, colours.bar_text))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange and self._icon_colour not in ("", get_theme_colours().bar_text):
            self._load_icons()
            self._update_deal_icon()
            self.icon_colour_changed.emit()
        super().changeEvent(event)

    def _update_deal_icon(self) -> None:
        is_running = self._animator.is_dealing and not self._animator.is_paused
        self._actions["deal"].setIcon(self._deal_icons["pause" if is_running else "deal"])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_to_width()
        super().resizeEvent(event)

    def _fit_to_width(self) -> None:
        """Show the applicable controls, then hide labels and controls in the collapse order until the toolbar fits."""
        names = self._applicable_names
        collapse_order = _DEALING_COLLAPSE_ORDER if "deal" in names else _ACTIVITY_COLLAPSE_ORDER
        collapsible_parts = [(name, part) for name, part in collapse_order if name in names]
        for name in self._widget_actions:
            self._set_part_visible(name, _CONTROL, name in names)
        for name, part in collapsible_parts:
            self._set_part_visible(name, part, True)
        for name, part in collapsible_parts:
            if self._measure_overflow() <= 0:
                break
            self._set_part_visible(name, part, False)

    def _set_part_visible(self, name: str, part: str, is_visible: bool) -> None:
        for action in self._widget_actions[name]:
            if part == _CONTROL:
                action.setVisible(is_visible)
            elif isinstance(button := self.widgetForAction(action), QToolButton):
                button.setToolButtonStyle(
                    self.toolButtonStyle() if is_visible else Qt.ToolButtonStyle.ToolButtonIconOnly
                )

    def _measure_overflow(self) -> int:
        return self.sizeHint().width() + _WIDTH_MARGIN_PX - self.width()

    def refresh(self, activity_names: frozenset[str] | None) -> None:
        """Show the controls in `activity_names`, or the dealing controls if it is None."""
        names = activity_names or _DEALING_CONTROLS | WINDOW_CONTROLS
        is_full_screen = self.window().isFullScreen()
        if is_full_screen:
            names -= WINDOW_CONTROLS
        self.setVisible(not is_full_screen or self._workspace.replay is not None)
        if names != self._applicable_names:
            self._applicable_names = names
            self._fit_to_width()
            if layout := self.layout():
                layout.activate()
        dealer = self._workspace.board.dealer
        self.dealer_combo.setCurrentIndex(-1 if dealer is None else dealer)
        self.rules_combo.refresh(self._workspace)
        self._update_deal_icon()
        self.buttons["step-back"].setVisible(self._animator.is_dealing)
        for name, button in self.buttons.items():
            action = self._actions[name]
            action.setToolTip(format_action_tooltip(action))
            button.setAccessibleName(action.iconText())
