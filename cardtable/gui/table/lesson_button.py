"""The lesson's button on the table: it shows the answer, continues, or opens the next board."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from cardtable.gui.table.accessibility import post_announcement
from cardtable.gui.table.overlay_button import DARK_GREEN, OverlayButton
from cardtable.localization import format_shortcut, pgettext
from cardtable.render.style import GOLD
from cardtable.render.table.geometry import TableLayout
from cardtable.render.table.lesson_overlay import compute_button_rect
from cardtable.workspace.scene import LessonAction, LessonScene, Scene


class LessonButton(OverlayButton):
    def __init__(self, table: QWidget) -> None:
        super().__init__(table, LessonAction.GO_ON.label)
        self.action = LessonAction.GO_ON
        self._last_announcement = ""

    def show_scene(self, scene: Scene, layout: TableLayout) -> None:
        lesson = scene.lesson or LessonScene()
        self.action = lesson.action or LessonAction.GO_ON
        self.setVisible(lesson.action is not None)
        self.setText(self.action.label)
        self.setToolTip(format_shortcut("Shift+Enter") if lesson.is_asking else pgettext("key", "Enter"))
        self.fill_colour = DARK_GREEN if lesson.is_asking else GOLD
        self.text_size = 1.1 * layout.text_size
        self.setGeometry(compute_button_rect(layout).toRect())
        self.update()
        announcement = (
            f"{lesson.verdict}\n{scene.comments}".strip()
            if lesson.is_asking or lesson.verdict or (scene.lesson and scene.is_game)
            else ""
        )
        if announcement and announcement != self._last_announcement:
            post_announcement(self, announcement)
        self._last_announcement = announcement

    def can_handle_key(self, event: QKeyEvent, has_selected_card: bool) -> bool:
        """Return whether `event` clicks the button. Showing the answer needs Shift, and auto-repeat is ignored."""
        if self.isHidden() or event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or event.isAutoRepeat():
            return False
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            return self.action is LessonAction.SHOW_ANSWER
        return self.action is not LessonAction.SHOW_ANSWER and not has_selected_card

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore the second click, which would skip the answer that the first click showed."""
        event.accept()
