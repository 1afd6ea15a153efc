import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QLockFile, QObject

from cardtable.gui.recovery.autosave import Autosave
from cardtable.model.board import Board
from cardtable.model.cards import NEW_DECK
from cardtable.tasks import run_to_completion
from cardtable.workspace import recovery
from cardtable.workspace.files.file_registry import SetFile, UnsavedChanges

OTHER_WINDOW_SCRIPT = """
import sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication
from cardtable.gui.recovery.autosave import Autosave
from cardtable.model.board import Board
from cardtable.model.cards import NEW_DECK
from cardtable.tasks import run_to_completion
from cardtable.workspace.files.file_registry import SetFile, UnsavedChanges

directory, name = Path(sys.argv[1]), sys.argv[2]
changes = None
application = QCoreApplication([])
autosave = Autosave(application, lambda: changes, directory)
autosave.schedule_write()
assert "cardtable.workspace.recovery" not in sys.modules
if name:
    changes = UnsavedChanges((Board(NEW_DECK, number=1),), 0, SetFile(name, directory.parent / name))
    autosave.flush()
else:
    run_to_completion(autosave.find_recovery_task(None))
print("ready", flush=True)
if sys.stdin.readline():
    changes = changes._replace(boards=changes.boards * 1_000_000)
    autosave.schedule_write()
    application.exec()
"""


class FakeWindow(QObject):
    def __init__(self, recovery_directory):
        super().__init__()
        self.unsaved_changes = None
        self.messages = []
        self.autosave = Autosave(self, lambda: self.unsaved_changes, recovery_directory)
        self.autosave.status_message_emitted.connect(self.messages.append)

    def edit(self, number, count=1):
        self.unsaved_changes = UnsavedChanges((Board(NEW_DECK, number=number),) * count, 0, None)
        self.autosave.schedule_write()

    def recover_set_name(self, path=None):
        """Run the recovery task for `path`, and return the name of the recovered set."""
        recovery_task = self.autosave.find_recovery_task(path)
        changes = run_to_completion(recovery_task) if recovery_task else None
        return changes.file.name if changes else None


@pytest.fixture
def recovery_directory(tmp_path):
    return tmp_path / "recovery"


@pytest.fixture
def window(qtbot, recovery_directory):
    window = FakeWindow(recovery_directory)
    yield window
    window.autosave.close()


@pytest.fixture
def start_other_window(recovery_directory):
    """A function that starts a process with unsaved changes to the named file, or else with recovered ones."""
    processes = []

    def start_process(name=""):
        command = [sys.executable, "-c", OTHER_WINDOW_SCRIPT, str(recovery_directory), name]
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=Path(__file__).parents[3]
        )
        processes.append(process)
        assert process.stdout.readline().strip() == b"ready"
        return process

    yield start_process
    for process in processes:
        with process:
            process.kill()


def kill_process(process):
    process.kill()
    process.wait()


def list_suffixes(recovery_directory):
    return sorted(file.suffix for file in recovery_directory.glob("*"))


def read_saved_board_numbers(recovery_directory):
    return [
        run_to_completion(recovery.read_recovery_file(file.read_bytes())).boards[0].number
        for file in recovery_directory.glob("*.pbn")
    ]


def find_recovery_file(recovery_directory, name):
    return next(file for file in recovery_directory.glob("*.pbn") if name.encode() in file.read_bytes())


def test_nothing_is_made_until_there_are_changes(window, recovery_directory):
    window.autosave.schedule_write()
    window.autosave.flush()
    assert window.autosave.find_recovery_task(None) is None
    assert not recovery_directory.exists()


def test_continuous_edits_do_not_postpone_the_write(qtbot, window, recovery_directory):
    def edit_and_check():
        window.edit(7)
        return read_saved_board_numbers(recovery_directory) == [7]

    qtbot.waitUntil(edit_and_check)


def test_saving_removes_the_file_at_once_and_undo_brings_it_back(window, recovery_directory):
    window.edit(7)
    window.autosave.flush()
    changes, window.unsaved_changes = window.unsaved_changes, None
    window.autosave.schedule_write()
    assert list_suffixes(recovery_directory) == []
    window.unsaved_changes = changes
    window.autosave.flush()
    assert read_saved_board_numbers(recovery_directory) == [7]


def test_the_same_changes_are_not_written_twice(window, recovery_directory):
    window.edit(7)
    window.autosave.flush()
    (file,) = recovery_directory.glob("*.pbn")
    os.utime(file, (1, 1))
    window.unsaved_changes = window.unsaved_changes._replace(board_index=1)
    window.autosave.flush()
    assert file.stat().st_mtime == 1
    for change in ({"edited_deal": Board(NEW_DECK)}, {"file": SetFile("club.pbn")}):
        window.unsaved_changes = window.unsaved_changes._replace(**change)
        window.autosave.flush()
        assert run_to_completion(recovery.read_recovery_file(file.read_bytes())) == window.unsaved_changes


def test_a_write_finishes_and_then_the_next_starts(qtbot, window, recovery_directory, monkeypatch):
    write, written_numbers, blockers = recovery.write_recovery_file, [], [True]

    def write_slowly(changes):
        while blockers:
            yield b""
        yield from write(changes)
        written_numbers.append(changes.boards[0].number)

    monkeypatch.setattr(recovery, "write_recovery_file", write_slowly)
    window.edit(1)
    qtbot.waitUntil(lambda: ".part" in list_suffixes(recovery_directory))
    window.edit(2)
    qtbot.wait(700)
    blockers.clear()
    qtbot.waitUntil(lambda: written_numbers == [1, 2])
    qtbot.waitUntil(lambda: read_saved_board_numbers(recovery_directory) == [2])


def test_a_clean_quit_leaves_nothing_even_in_mid_write(qtbot, window, recovery_directory):
    window.edit(1)
    window.autosave.flush()
    window.edit(2, count=1_000_000)
    qtbot.waitUntil(lambda: ".part" in list_suffixes(recovery_directory))
    window.autosave.close()
    window.edit(3)
    window.autosave.flush()
    assert list_suffixes(recovery_directory) == []


def test_a_live_window_keeps_its_changes_however_old_and_a_dead_one_does_not(
    window, recovery_directory, start_other_window
):
    process = start_other_window("club.pbn")
    for file in recovery_directory.iterdir():
        os.utime(file, (1, 1))
    assert window.autosave.find_recovery_task(None) is None
    kill_process(process)
    assert window.recover_set_name() == "club.pbn"
    assert FakeWindow(recovery_directory).autosave.find_recovery_task(None) is None
    window.edit(9)
    window.autosave.flush()
    assert (read_saved_board_numbers(recovery_directory), window.messages) == ([9], [])


def test_a_second_crash_loses_nothing(window, start_other_window):
    kill_process(start_other_window("club.pbn"))
    second = start_other_window()
    assert window.recover_set_name() is None
    kill_process(second)
    assert window.recover_set_name() == "club.pbn"


@pytest.mark.parametrize("lock", ["empty", "zeros", "number in use", "number in use, earlier boot"])
def test_a_lock_left_by_a_power_cut(window, recovery_directory, start_other_window, lock):
    kill_process(start_other_window("club.pbn"))
    (file,) = recovery_directory.glob("*.lock")
    lines = [b"%d" % os.getpid(), *file.read_bytes().split(b"\n")[1:]]
    if "boot" in lock:
        lines[4] = b"earlier"
    file.write_bytes({"empty": b"", "zeros": bytes(90)}.get(lock, b"\n".join(lines)))
    assert window.recover_set_name() == "club.pbn"


def test_changes_on_another_host_are_left(window, recovery_directory, start_other_window):
    kill_process(start_other_window("club.pbn"))
    next(recovery_directory.glob("*.lock")).write_bytes(b"1\npython\nelsewhere\n0123\n4567\n")
    assert window.recover_set_name() is None
    path = find_recovery_file(recovery_directory, "club.pbn")
    assert window.messages == [f"The unsaved work in {path} was not restored, since it may be open on elsewhere."]


@pytest.fixture(params=["full", "read-only"])
def no_lock_files(request, monkeypatch):
    """Make QLockFile fail as in a full or read-only directory, since root ignores permissions."""
    monkeypatch.setattr(QLockFile, "tryLock", lambda *_: False)
    if request.param == "read-only":
        monkeypatch.setattr(QLockFile, "removeStaleLockFile", lambda _: False)


def test_changes_are_recovered_from_an_unwritable_directory(
    window, recovery_directory, start_other_window, no_lock_files
):
    kill_process(start_other_window("club.pbn"))
    assert window.recover_set_name() == "club.pbn"
    assert f"{recovery_directory} is full or read-only" in window.messages[0]
    window.edit(9)
    window.autosave.flush()
    assert read_saved_board_numbers(recovery_directory) == [1]


def test_a_live_window_keeps_its_changes_in_an_unwritable_directory(window, start_other_window, no_lock_files):
    start_other_window("club.pbn")
    assert window.recover_set_name() is None


@pytest.mark.skipif(sys.platform == "win32", reason="needs flock")
def test_changes_without_a_lock_file_go_to_one_window_only(
    window, recovery_directory, start_other_window, no_lock_files, monkeypatch
):
    kill_process(start_other_window("club.pbn"))
    window.recover_set_name()
    assert FakeWindow(recovery_directory).recover_set_name() is None
    monkeypatch.undo()
    assert FakeWindow(recovery_directory).recover_set_name() is None
    window.edit(9)
    window.autosave.flush()
    assert read_saved_board_numbers(recovery_directory) == [9]


@pytest.mark.parametrize("failing_method", ["iterdir", "open"])
def test_changes_that_cannot_be_read_are_reported(
    window, recovery_directory, start_other_window, monkeypatch, failing_method
):
    def raise_permission_error(*_, **__):
        raise PermissionError(13, "Permission denied")

    kill_process(start_other_window("club.pbn"))
    with monkeypatch.context() as patch:
        patch.setattr(Path, failing_method, raise_permission_error)
        window.recover_set_name(recovery_directory.parent / "club.pbn")
    assert str(recovery_directory) in window.messages[0]
    assert window.messages[0].endswith("cannot be read: Permission denied.")


def test_a_kill_in_mid_write_leaves_the_last_whole_file(qtbot, window, recovery_directory, start_other_window):
    process = start_other_window("club.pbn")
    process.stdin.write(b"edit\n")
    process.stdin.flush()
    qtbot.waitUntil(lambda: ".part" in list_suffixes(recovery_directory))
    assert window.recover_set_name() is None
    assert list_suffixes(recovery_directory) == [".lock", ".part", ".pbn"]
    kill_process(process)
    (recovery_directory / "0123456789abcdef.lock").touch()
    (recovery_directory / "mine.txt").touch()
    assert window.recover_set_name() == "club.pbn"
    assert list_suffixes(recovery_directory) == [".lock", ".pbn", ".txt"]


def test_the_newest_is_taken_unless_a_file_is_named(window, recovery_directory, start_other_window):
    for time, name in [(2, "old.pbn"), (3, "new.pbn"), (1, "oldest.pbn")]:
        kill_process(start_other_window(name))
        os.utime(find_recovery_file(recovery_directory, name), (time, time))
    assert window.autosave.find_recovery_task(recovery_directory.parent / "else.pbn") is None
    assert window.recover_set_name() == "new.pbn"
    assert FakeWindow(recovery_directory).recover_set_name(recovery_directory / ".." / "oldest.pbn") == "oldest.pbn"


@pytest.mark.parametrize("steps", [0, 2])
def test_a_cancelled_read_leaves_the_file(window, recovery_directory, start_other_window, steps):
    kill_process(start_other_window("club.pbn"))
    recovery_task = window.autosave.find_recovery_task(None)
    for _ in range(steps):
        next(recovery_task)
    assert FakeWindow(recovery_directory).autosave.find_recovery_task(None) is None
    window.autosave.schedule_write()
    window.edit(5)
    window.autosave.flush()
    recovery_task.close()
    assert sorted(read_saved_board_numbers(recovery_directory)) == [1, 5]
    assert FakeWindow(recovery_directory).recover_set_name() == "club.pbn"


def test_a_corrupt_file_is_renamed_and_the_next_is_tried(window, recovery_directory, start_other_window):
    kill_process(start_other_window("good.pbn"))
    os.utime(find_recovery_file(recovery_directory, "good.pbn"), (1, 1))
    kill_process(start_other_window("bad.pbn"))
    corrupt_path = find_recovery_file(recovery_directory, "bad.pbn")
    truncated_bytes = corrupt_path.read_bytes()[:-40]
    corrupt_path.write_bytes(truncated_bytes)
    assert window.recover_set_name() == "good.pbn"
    assert window.messages == [
        f"A file of unsaved work is damaged, and was not restored. It is kept as {corrupt_path}.damaged"
    ]
    window.autosave.close()
    assert [file.read_bytes() for file in recovery_directory.iterdir()] == [truncated_bytes]
    assert FakeWindow(recovery_directory).autosave.find_recovery_task(None) is None


def test_an_unwritable_directory_is_reported_once(window, recovery_directory):
    recovery_directory.touch()
    assert window.autosave.find_recovery_task(None) is None
    for number in (1, 2):
        window.edit(number)
        window.autosave.flush()
    assert [str(recovery_directory) in message for message in window.messages] == [True]
    recovery_directory.unlink()
    window.autosave.flush()
    assert read_saved_board_numbers(recovery_directory) == [2]
