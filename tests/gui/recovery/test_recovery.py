"""The next window restores unsaved changes, however the previous process ended."""

import os
import signal
import subprocess
import sys

import pytest

from cardtable.gui.main_window import jobs
from cardtable.gui.recovery import autosave
from cardtable.workspace import recovery
from tests.gui.app_driver import read_board_numbers, read_numbered_deals
from tests.samples import DEAL, DECK_DEAL, OTHER_DEAL, build_pbn_game, parse_cards

CLUB_PBN = build_pbn_game(1) + build_pbn_game(2, OTHER_DEAL) + build_pbn_game(3, DECK_DEAL)
LAST_TWO_DEALS = [(2, OTHER_DEAL), (3, DECK_DEAL)]
SWAPPED_DEAL = "N:K42.QJ2.9753.K84 QJT9.A3.AK2.QJT9 876.KT98.QJT.765 A53.7654.864.A32"  # DEAL, with ♠A for ♠2
DELETE_BOARD_SCRIPT = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from cardtable.gui import app
from cardtable.gui.recovery import autosave
from cardtable.gui import launch

club, autosave._WRITE_DELAY_MS = Path(sys.argv[1]), int(sys.argv[2])
app.get_default_recovery_directory = lambda: club.with_name("recovery")
start = app.App.start

def delete(self):
    if self.jobs.is_busy:
        QTimer.singleShot(5, lambda: delete(self))
    else:
        self.actions.by_name["delete"].trigger()
        print(self.window.windowTitle().split()[0], flush=True)

app.App.start = lambda self, path: (start(self, path), delete(self))
sys.exit(launch.launch_gui(club))
"""


@pytest.fixture(autouse=True)
def _immediate_autosave(monkeypatch):
    monkeypatch.setattr(autosave, "_WRITE_DELAY_MS", 0)


@pytest.fixture
def club_path(tmp_path):
    path = tmp_path / "club.pbn"
    path.write_text(CLUB_PBN)
    return path


@pytest.fixture
def start_app(launch_app):
    def launch_and_wait(*paths):
        driver = launch_app(*paths)
        driver.wait_until_idle()
        return driver

    return launch_and_wait


def list_recovery_files(directory):
    return list(directory.glob("recovery/*.pbn"))


def simulate_crash(driver, deal_count):
    """Wait until the autosave holds `deal_count` deals, then close the window and leave its recovery file."""
    driver.qtbot.waitUntil(
        lambda: [len(read_numbered_deals(path)) for path in list_recovery_files(driver.directory)] == [deal_count]
    )
    (path,) = list_recovery_files(driver.directory)
    data = path.read_bytes()
    driver.app.autosave.close()
    path.write_bytes(data)
    return path


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGTERM", "SIGHUP"])
def test_changes_are_recovered_after_a_signal(qtbot, start_app, club_path, ending):
    # On a termination signal, it must save an edit whose write timer has not fired.
    delay = "0" if ending == "SIGKILL" else "600000"
    command = [sys.executable, "-c", DELETE_BOARD_SCRIPT, club_path, delay]
    environment = os.environ | {"XDG_CONFIG_HOME": str(club_path.parent), "QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "club.pbn*\n"
            if ending == "SIGKILL":
                qtbot.waitUntil(lambda: bool(list_recovery_files(club_path.parent)), timeout=30_000)
            process.send_signal(getattr(signal, ending))
            process.wait(30)
        finally:
            process.kill()
    driver = start_app()
    assert (driver.title, driver.dialogs, club_path.read_text()) == ("club.pbn*", [], CLUB_PBN)
    driver.press_keys("Ctrl+S")
    assert (read_numbered_deals(club_path), list_recovery_files(club_path.parent)) == (LAST_TWO_DEALS, [])


def test_a_partly_typed_question_is_recovered(start_app, club_path):
    first_driver = start_app(club_path)
    first_driver.press_keys("Ctrl+U")
    first_driver.type_text("1n p 2c")
    first_driver.press_keys("Alt+Q")
    first_driver.type_text("What do you")
    first_driver.qtbot.waitUntil(
        lambda: any("What do you" in path.read_text() for path in list_recovery_files(first_driver.directory))
    )
    simulate_crash(first_driver, 3)
    restarted_driver = start_app(club_path)
    restarted_driver.press_keys("Ctrl+U")
    assert restarted_driver.edit_panel.annotations_form.step_combo.currentText() == "South's 2♣ (?)"
    assert restarted_driver.edit_panel.annotations_form.question_field.toPlainText() == "What do you"


def test_naming_the_same_file_recovers_and_naming_another_leaves_the_changes_for_later(start_app, club_path):
    first_driver = start_app(club_path)
    first_driver.press_keys("Del")
    simulate_crash(first_driver, 2)
    other_path = club_path.with_name("other.pbn")
    other_path.write_text(build_pbn_game(9))
    other_driver = start_app(other_path)
    assert (other_driver.title, other_driver.board_numbers) == ("other.pbn", [9])
    other_driver.press_keys("Ctrl+Q")
    restarted_driver = start_app(club_path)
    assert (restarted_driver.title, restarted_driver.dialogs, "Recovered" in restarted_driver.status_text) == (
        "club.pbn*",
        [],
        True,
    )
    restarted_driver.press_keys("Ctrl+S")
    assert read_numbered_deals(club_path) == LAST_TWO_DEALS


def test_an_edited_deal_is_recovered_with_its_set(start_app, club_path):
    first_driver = start_app(club_path)
    first_driver.press_keys("Del")
    first_driver.paste(DEAL)
    first_driver.drag_card(*parse_cards("SA S2"))
    simulate_crash(first_driver, 3)
    restarted_driver = start_app()
    assert (restarted_driver.title, restarted_driver.deal_string) == ("Edited deal* – club.pbn*", SWAPPED_DEAL)
    restarted_driver.press_keys("Ctrl+S")
    restarted_driver.click_dialog_button("Add to the Set")
    assert read_numbered_deals(club_path) == [*LAST_TWO_DEALS, (4, SWAPPED_DEAL)]


def test_a_new_set_that_never_had_a_file_is_recovered(start_app):
    first_driver = start_app()
    first_driver.press_keys("Ctrl+Shift+N")
    first_driver.click_dialog_button("Deal")
    dealt = read_numbered_deals(first_driver.export("PBN", "copy.pbn"))
    simulate_crash(first_driver, 24)
    restarted_driver = start_app()
    assert restarted_driver.title == "New set*"
    restarted_driver.press_keys("Ctrl+S")
    assert read_numbered_deals(restarted_driver.choose_file("new.pbn")) == dealt


def test_recovered_changes_do_not_overwrite_a_file_that_changed_since(start_app, club_path):
    first_driver = start_app(club_path)
    first_driver.press_keys("Del")
    simulate_crash(first_driver, 2)
    club_path.write_text(build_pbn_game(9))
    restarted_driver = start_app()
    restarted_driver.press_keys("Ctrl+S")
    assert ("has been changed" in restarted_driver.dialog.text(), read_board_numbers(club_path)) == (True, [9])


def test_explicitly_discarded_changes_are_not_recovered(qtbot, start_app, club_path):
    first_driver = start_app(club_path)
    first_driver.press_keys("Del")
    qtbot.waitUntil(lambda: bool(list_recovery_files(club_path.parent)))
    first_driver.press_keys("Ctrl+Q")
    first_driver.click_dialog_button("Don't Save")
    qtbot.waitUntil(first_driver.window.isHidden)
    assert (start_app(club_path).board_numbers, club_path.read_text(), list_recovery_files(club_path.parent)) == (
        [1, 2, 3],
        CLUB_PBN,
        [],
    )


def test_two_windows_keep_their_own_changes(qtbot, start_app, club_path):
    first_driver = start_app(club_path)
    first_driver.press_keys("Del")
    qtbot.waitUntil(lambda: bool(list_recovery_files(club_path.parent)))
    second_driver = start_app(club_path)
    assert (second_driver.title, second_driver.board_numbers) == ("club.pbn", [1, 2, 3])
    second_driver.press_keys("PgDown", "Del")
    qtbot.waitUntil(lambda: sorted(map(read_board_numbers, list_recovery_files(club_path.parent))) == [[1, 3], [2, 3]])
    second_driver.press_keys("Ctrl+S")
    assert (read_board_numbers(club_path), list(map(read_board_numbers, list_recovery_files(club_path.parent)))) == (
        [1, 3],
        [[2, 3]],
    )


def test_the_window_responds_during_an_autosave(qtbot, start_app, club_path, monkeypatch):
    driver = start_app(club_path)
    write, is_blocked = recovery.write_recovery_file, True

    def write_slowly(changes):
        while is_blocked:
            yield b""
        yield from write(changes)

    monkeypatch.setattr(jobs, "_TIME_SLICE_SECONDS", -1)
    monkeypatch.setattr(recovery, "write_recovery_file", write_slowly)
    driver.press_keys("Del")
    qtbot.waitUntil(lambda: any(club_path.parent.glob("recovery/.*.part")))
    driver.press_keys("Del")
    assert (driver.board_numbers, driver.app.status_bar.progress_bar.isVisible()) == ([3], False)
    is_blocked = False
    qtbot.waitUntil(lambda: list(map(read_board_numbers, list_recovery_files(club_path.parent))) == [[3]])


@pytest.mark.parametrize("names_the_file", [False, True])
def test_a_corrupt_file_is_renamed_and_reported_at_startup(start_app, club_path, names_the_file):
    first_driver = start_app(club_path)
    first_driver.press_keys("Del")
    path = simulate_crash(first_driver, 2)
    truncated_bytes = path.read_bytes()[:-40]
    path.write_bytes(truncated_bytes)
    restarted_driver = start_app(club_path) if names_the_file else start_app()
    assert restarted_driver.board_numbers == ([1, 2, 3] if names_the_file else [])
    assert (path.with_suffix(".pbn.damaged").read_bytes(), list_recovery_files(club_path.parent)) == (
        truncated_bytes,
        [],
    )
    assert "damaged" in restarted_driver.status_text


def test_opening_a_file_removes_the_temp_file_of_a_killed_save(start_app, club_path):
    script = "import os, sys, pathlib; from cardtable.atomic_file import save_file\n"
    script += "for _ in save_file(pathlib.Path(sys.argv[1]), [b'new']): os.kill(os.getpid(), 9)"
    subprocess.run([sys.executable, "-c", script, club_path])
    (temp_file,) = club_path.parent.glob(".*.part")
    os.utime(temp_file, (1, 1))
    start_app(club_path)
    assert not temp_file.exists()
