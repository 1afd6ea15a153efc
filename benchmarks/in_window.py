"""Measurements that need a window on the screen."""

import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView

from cardtable.gui.app import App
from cardtable.gui.table.animator import Animator
from cardtable.gui.table.deal_clip import build_deal_clip
from cardtable.gui.table.motion import Clip, build_transition_clip
from cardtable.model.calls import Contract, Strain
from cardtable.model.seats import Seat
from cardtable.render.table.card_images import get_card_images
from cardtable.render.table.fans import Pose
from cardtable.render.table.geometry import TableLayout

_FRAME_MS = 16


def _run_for(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def _show_app(width: int, height: int) -> App:
    app = App()
    app.window.resize(width, height)
    app.window.show()
    _run_for(500)
    return app


def _time_repaint(change: Callable[[], object]) -> float:
    start = time.perf_counter()
    change()
    # A scene asks for its repaint in one pass of the loop, and gets it in the next.
    QApplication.processEvents()
    QApplication.processEvents()
    return time.perf_counter() - start


def _time_clip_frames(clip: Clip, animator: Animator) -> list[float]:
    def show_frame(time_ms: int) -> None:
        animator.show_frame(clip.get_frame(time_ms))

    return [_time_repaint(partial(show_frame, time_ms)) for time_ms in range(0, int(clip.duration_ms), _FRAME_MS)]


def _time_play_frames(app: App) -> tuple[list[float], list[float]]:
    """Play out a contract. Return the times of all frames, and of each card's first, which includes the step."""
    workspace = app.workspace
    animator = app.table.animator
    workspace.view_controller.set_preferences(speed="none")  # so that the clock moves nothing
    workspace.replay_controller.enter()
    workspace.replay_controller.choose_contract(Contract(4, Strain.SPADES, declarer=Seat.SOUTH))
    _run_for(100)
    frames = []
    steps = []
    while workspace.scene.play and workspace.scene.play.legal_cards:
        start_frame = animator.frame
        steps.append(_time_repaint(partial(workspace.replay_controller.play, workspace.scene.play.legal_cards[0])))
        end_frame = animator.frame
        frames += _time_clip_frames(build_transition_clip(start_frame, end_frame), animator)
        frames.append(_time_repaint(partial(animator.show_frame, end_frame)))
    return frames + steps, steps


def _time_baseline_frames(layout: TableLayout, end_poses: list[Pose], count: int) -> list[float]:
    scene = QGraphicsScene(0, 0, layout.width, layout.height)
    scene.setBackgroundBrush(QColor("darkgreen"))
    images = get_card_images(layout.card_width, 1.0, False)
    items = [scene.addPixmap(images.get_face_image(end_pose.face, end_pose.angle)) for end_pose in end_poses]
    view = QGraphicsView(scene)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.resize(layout.width, layout.height)
    view.show()
    _run_for(500)
    x, y = layout.centre

    def move_all(fraction: float) -> None:
        for item, end_pose in zip(items, end_poses, strict=True):
            item.setPos(
                x + (end_pose.x - x) * fraction - layout.card_width / 2,
                y + (end_pose.y - y) * fraction - layout.card_width * 0.7,
            )

    frames = [_time_repaint(partial(move_all, frame / count)) for frame in range(count)]
    view.close()
    return frames


class FrameTimes(NamedTuple):
    """The mean time of each kind of frame, in seconds."""

    deal: float
    play: float
    step: float
    baseline: float  # a QGraphicsScene that moves 52 such pixmaps to their dealt positions


def measure_frame_times(width: int, height: int) -> FrameTimes:
    app = _show_app(width, height)
    app.workspace.table.deal_if_waiting()
    animator = app.table.animator
    layout = animator.table_painter.layout
    end_poses = animator.frame.poses
    animator.prepare_deal()
    deal = _time_clip_frames(build_deal_clip(animator.table_painter.scene, layout, 0, 52), animator)
    play, steps = _time_play_frames(app)
    app.window.close()
    return FrameTimes(mean(deal), mean(play), mean(steps), mean(_time_baseline_frames(layout, end_poses, len(deal))))


def measure_open(path: Path) -> tuple[float, float, float]:
    """Open `path`. Return the seconds to its first board, to its last, and of the longest event loop stall."""
    app = _show_app(1280, 800)
    loop = QEventLoop()
    ticks = []

    def record_tick() -> None:
        if app.workspace.state.boards:
            ticks.append(time.perf_counter())
        if not app.jobs.is_busy:
            loop.quit()

    heartbeat = QTimer(interval=1)
    heartbeat.timeout.connect(record_tick)
    heartbeat.start()
    start = time.perf_counter()
    app.jobs.run(app.open_commands.open, [path])
    loop.exec()
    end = time.perf_counter()
    heartbeat.stop()
    app.window.close()
    return ticks[0] - start, end - start, max(later - earlier for earlier, later in pairwise(ticks))


def measure_idle_cpu_time(seconds: int) -> float:
    app = _show_app(1280, 800)
    app.workspace.view_controller.set_preferences(speed="normal")
    app.deal_commands.deal()
    _run_for(6500)  # the deal takes about five seconds
    start = time.process_time()
    _run_for(1000 * seconds)
    cpu_seconds = time.process_time() - start
    app.window.close()
    return cpu_seconds
