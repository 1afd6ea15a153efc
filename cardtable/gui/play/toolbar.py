"""The toolbar's controls in a game, a practice, a lesson or a replay, with a slider that marks each play error."""

from PySide6.QtCore import QPointF, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QMenu, QSlider, QStyle, QToolButton

from cardtable.gui.main_window.toolbar import WINDOW_CONTROLS, ToolBar
from cardtable.gui.widgets.basics import format_action_tooltip, load_button_icon
from cardtable.gui.widgets.colours import DARK_COLOURS, get_theme_colours
from cardtable.localization import N_, _
from cardtable.model.review import UNLUCKY
from cardtable.workspace.play.replay import Replay
from cardtable.workspace.scene import LessonAction
from cardtable.workspace.workspace import Workspace

_NAVIGATION_ACTIONS = ("first", "previous", "run", "next", "last")
_LINE_ACTIONS = ("record", "keep", "contract", "values", "review")
_GAME_ACTIONS = ("hint", "take back", "claim", "last trick")
_BOARD_ACTIONS = ("previous board", "next board")
_ICON_BY_ACTION = {name: name for name in (*_NAVIGATION_ACTIONS, "hint", "claim")} | {
    "run": "deal", "take back": "undo", "last trick": "trick", "previous board": "board-up",
    "next board": "board-down", "leave": "close",
}  # fmt: skip
_SHORT_LABELS = {
    "record": N_("Back to Record"), "keep": N_("Keep This Line"), "contract": N_("Contract…"), "values": N_("Values"),
    "hint": N_("Hint"),
}  # fmt: skip


class StepSlider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(_("Step of the game"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(90, 30)
        self.tick_steps: list[int] = []
        self.error_steps: list[int] = []
        self.unlucky_steps: set[int] = set()  # a subset of error_steps

    def _get_inset(self) -> int:
        return self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self) // 2

    def get_step_x(self, step: int) -> int:
        inset = self._get_inset()
        return inset + QStyle.sliderPositionFromValue(0, self.maximum(), step, self.width() - 2 * inset)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Jump to the clicked position, instead of QSlider's page step."""
        inset = self._get_inset()
        x = round(event.position().x()) - inset
        self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), x, self.width() - 2 * inset))
        super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setPen(QColor(get_theme_colours().bar_disabled_text))
            for step in self.tick_steps:
                painter.drawLine(self.get_step_x(step), self.height() - 7, self.get_step_x(step), self.height() - 3)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for step in self.error_steps:
                self._paint_marker(painter, self.get_step_x(step), step in self.unlucky_steps)

    def _paint_marker(self, painter: QPainter, x: int, is_unlucky: bool) -> None:
        """Draw a ring at `x` if `is_unlucky`, or else a red triangle."""
        if is_unlucky:
            painter.setPen(QPen(QColor(get_theme_colours().bar_text), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(x, 4.5), 3.5, 3.5)
        else:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(DARK_COLOURS.error))
            painter.drawPolygon([QPointF(x - 5, 0), QPointF(x + 5, 0), QPointF(x, 9)])


class PlayControls:
    """The activities' controls, which the constructor inserts into `toolbar`."""

    def __init__(self, toolbar: ToolBar, workspace: Workspace, actions: dict[str, QAction]) -> None:
        self._toolbar = toolbar
        self._workspace = workspace
        self._actions = actions | {"hint": actions["values"]}  # one command, whose meaning depends on the activity
        self._is_autoplaying = False
        self.buttons: dict[str, QToolButton] = {}
        self.slider = StepSlider()
        self.slider.valueChanged.connect(workspace.replay_controller.go_to)
        for name in (*_GAME_ACTIONS, *_BOARD_ACTIONS, *_NAVIGATION_ACTIONS):
            self._add_action_button(name, before="spacer")
        toolbar.insert_control("slider", self.slider, before="spacer")
        for name in _LINE_ACTIONS:
            self._add_action_button(name, before="play")
        roles_menu = QMenu(toolbar)
        roles_menu.addActions([action for name, action in actions.items() if name.startswith("role ")])
        roles_menu.addSeparator()
        roles_menu.addActions([actions["sees all"], actions["stop practising"]])
        practise_button = self._add_button("practise", _("Practise"), before="play")
        practise_button.setMenu(roles_menu)
        practise_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        practise_button.setToolTip(_("Play one side, from this card on, while the computer plays the other"))
        self._add_action_button("leave", before="panel")
        toolbar.icon_colour_changed.connect(self._load_icons)
        self._load_icons()

    def _add_button(self, name: str, text: str, before: str) -> QToolButton:
        button = self.buttons[name] = QToolButton()
        button.setObjectName(name)
        button.setText(text)
        button.setAccessibleName(text)
        button.setAutoRaise(True)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setIconSize(self._toolbar.iconSize())
        if name in _ICON_BY_ACTION and name not in _NAVIGATION_ACTIONS:
            button.setToolButtonStyle(self._toolbar.toolButtonStyle())
        self._toolbar.insert_control(name, button, before)
        return button

    def _add_action_button(self, name: str, before: str) -> None:
        action = self._actions[name]
        button = self._add_button(name, _(_SHORT_LABELS[name]) if name in _SHORT_LABELS else action.iconText(), before)
        button.setCheckable(action.isCheckable())
        button.clicked.connect(action.trigger)

    def _load_icons(self) -> None:
        for name, icon in (_ICON_BY_ACTION | ({"run": "pause"} if self._is_autoplaying else {})).items():
            self.buttons[name].setIcon(load_button_icon(icon, self._toolbar.iconSize(), get_theme_colours().bar_text))

    def refresh(self, is_autoplaying: bool) -> frozenset[str] | None:
        """Update the controls, and return the names of those that apply, or None outside an activity."""
        replay, lesson = self._workspace.replay, self._workspace.scene.lesson
        if replay is None and lesson is None:
            return None
        if is_autoplaying != self._is_autoplaying:
            self._is_autoplaying = is_autoplaying
            self._load_icons()
        for name, button in self.buttons.items():
            if action := self._actions.get(name):
                button.setEnabled(action.isEnabled())
                button.setChecked(action.isChecked())
                button.setToolTip(format_action_tooltip(action))
        names = {"leave", "spacer", *WINDOW_CONTROLS}
        if lesson and not self._workspace.scene.is_game and len(self._workspace.state.boards) > 1:
            names |= set(_BOARD_ACTIONS)
            if lesson.action is LessonAction.NEXT_BOARD:  # the table has that button
                names.remove("next board")
        if replay:
            self._update_slider(replay)
            names |= self._list_replay_controls(replay)
            if replay.is_in_progress:
                names -= {"play", "open", "export"}
        return frozenset(names - {"spacer"} if "slider" in names else names)

    def _update_slider(self, replay: Replay) -> None:
        line = replay.line
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(replay.max_step)
            self.slider.setValue(replay.step)
        self.slider.tick_steps = [stop for stop in line.list_boundary_steps() if stop <= replay.max_step]
        play_errors = review.play_errors if (review := self._workspace.review) else ()
        self.slider.error_steps = [line.call_count + play_error.card_index + 1 for play_error in play_errors]
        self.slider.unlucky_steps = {
            line.call_count + play_error.card_index + 1 for play_error in play_errors if play_error.verdict == UNLUCKY
        }
        self.slider.update()

    def _list_replay_controls(self, replay: Replay) -> set[str]:
        if replay.is_unfinished_game:
            return set(_GAME_ACTIONS if replay.is_in_progress else ())
        if replay.is_in_progress:
            return {*_GAME_ACTIONS, "practise"}
        names = {"slider", *_NAVIGATION_ACTIONS, *(name for name in _LINE_ACTIONS if self._actions[name].isEnabled())}
        has_contract = replay.line.game.leader is not None
        if has_contract:
            names.add("practise")
        if has_contract or replay.is_game:
            names.discard("contract")
        if replay.is_score_visible:  # no card is left to evaluate, and the score card has Review
            names -= {"values", "review"}
        if replay.unanswered_steps:  # these would reveal whether there is a contract, or the best card
            names -= {"values", "review", "contract", "practise"}
        return names
