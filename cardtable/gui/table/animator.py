"""Animation playback: start, pause, step and finish."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from cardtable.render.table.frames import Frame, build_static_frame
from cardtable.render.table.painter import TablePainter
from cardtable.workspace.scene import Motion
lazy from cardtable.gui.table import deal_clip, motion

_FRAME_INTERVAL_MS = 16


class Animator(QObject):
    frame_changed = Signal(object)  # the previous frame
    state_changed = Signal()  # a deal started, paused, resumed or ended
    caption_changed = Signal(str)
    dealt_count_changed = Signal(object)  # the number of cards dealt, or None when no deal is in progress

    def __init__(self, table_painter: TablePainter, parent: QObject) -> None:
        super().__init__(parent)
        self.table_painter = table_painter
        self.frame: Frame = build_static_frame(table_painter.scene, table_painter.layout)
        self.is_paused = False
        self._pending_motions = Motion.NONE  # a shuffle plays before a deal
        self._clip: motion.Clip | None = None
        self._card_range = (0, 0)  # the number of cards dealt at the clip's start and end
        self._start_frame = self.frame
        self._speed = 1.0
        self._last_emitted_state = (False, False)
        self._last_dealt_count: int | None = None
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer, interval=_FRAME_INTERVAL_MS)
        self._timer.timeout.connect(self._advance_frame)

    @property
    def is_playing(self) -> bool:
        return bool(self._pending_motions)

    @property
    def is_dealing(self) -> bool:
        return self._pending_motions is Motion.DEAL

    def play(self, table_painter: TablePainter, motions: Motion, speed: float) -> None:
        self.table_painter = table_painter
        self._start_frame = self.frame
        self._speed = speed
        self._pending_motions = motions if speed else Motion.NONE
        self.is_paused = False
        if Motion.DEAL in self._pending_motions:
            self.prepare_deal()
        self._start(0, len(table_painter.scene.receivers))

    def resize(self, table_painter: TablePainter) -> None:
        """Continue the animation from the current time with the layout of `table_painter`."""
        self.table_painter = table_painter
        if Motion.DEAL in self._pending_motions:
            self.prepare_deal()
        if self._pending_motions:
            self._start_frame = build_static_frame(table_painter.scene, table_painter.layout)
        self._build_clip()
        self._advance_frame()

    def prepare_deal(self) -> None:
        """Render the deal's card images in advance, so that no frame is delayed by rendering one."""
        self.table_painter.prepare(deal_clip.list_static_poses(self.table_painter.scene, self.table_painter.layout))

    def finish(self) -> None:
        if self._pending_motions:
            self._pending_motions = Motion.NONE
            self.is_paused = False
            self._start(0, 0)

    def pause(self) -> None:
        dealt_count = min(self.frame.cards_dealt, len(self.table_painter.scene.receivers) - 1)
        self.is_paused = True
        self._start(dealt_count, dealt_count)

    def resume(self) -> None:
        self.is_paused = False
        self._start(self.frame.cards_dealt, len(self.table_painter.scene.receivers))

    def step(self) -> None:
        dealt_count = self.frame.cards_dealt
        if dealt_count == len(self.table_painter.scene.receivers):
            self.finish()
        else:
            self.is_paused = True
            self._start(dealt_count, dealt_count + 1)

    def step_back(self) -> None:
        dealt_count = self.frame.cards_dealt if self.is_dealing else len(self.table_painter.scene.receivers)
        if dealt_count:
            self._step_manually(dealt_count, dealt_count - 1)

    def start_stepping(self) -> None:
        self._step_manually(0, 1)

    def _step_manually(self, start_count: int, end_count: int) -> None:
        """Animate one card, even when animation is turned off."""
        self.prepare_deal()
        self._pending_motions = Motion.DEAL
        self.is_paused = True
        self._speed = self._speed or 1.0
        self._start(start_count, end_count)

    def _start(self, start_count: int, end_count: int) -> None:
        self._card_range = start_count, end_count
        self._build_clip()
        self._clock.start()
        self._timer.start()
        self._advance_frame()
        if self._last_emitted_state != (self.is_dealing, self.is_paused):
            self._last_emitted_state = (self.is_dealing, self.is_paused)
            self.state_changed.emit()

    def _build_clip(self) -> None:
        scene = self.table_painter.scene
        layout = self.table_painter.layout
        start_count, end_count = self._card_range
        if not self._pending_motions:
            self._clip = None
        elif Motion.SHUFFLE in self._pending_motions:
            self._clip = motion.build_shuffle_clip(self._start_frame, layout)
        elif Motion.MOVE in self._pending_motions:
            self._clip = motion.build_transition_clip(self._start_frame, build_static_frame(scene, layout))
        elif end_count < start_count:
            self._clip = deal_clip.build_take_back_clip(scene, layout, end_count)
        else:
            self._clip = deal_clip.build_deal_clip(scene, layout, start_count, end_count, one_at_a_time=self._speed < 1)

    def _advance_frame(self) -> None:
        time_ms = self._clock.elapsed() * self._speed
        if self._clip and time_ms < self._clip.duration_ms:
            self.show_frame(self._clip.get_frame(time_ms))
        elif self._clip and self.is_paused and self._card_range[1] < len(self.table_painter.scene.receivers):
            self._timer.stop()
            self.show_frame(self._clip.get_frame(self._clip.duration_ms))
        elif Motion.SHUFFLE in self._pending_motions:
            self._pending_motions &= ~Motion.SHUFFLE
            self._start(*self._card_range)
        elif self._pending_motions:
            self.finish()
        else:
            self._timer.stop()
            self.show_frame(build_static_frame(self.table_painter.scene, self.table_painter.layout))

    def show_frame(self, frame: Frame) -> None:
        previous_frame = self.frame
        self.frame = frame
        if frame.cards_dealt != previous_frame.cards_dealt:
            self.caption_changed.emit(
                deal_clip.format_caption(self.table_painter.scene, frame.cards_dealt) if frame.cards_dealt else ""
            )
        self.frame_changed.emit(previous_frame)
        dealt_count = frame.cards_dealt if Motion.DEAL in self._pending_motions else None
        if dealt_count != self._last_dealt_count:
            self._last_dealt_count = dealt_count
            self.dealt_count_changed.emit(dealt_count)
