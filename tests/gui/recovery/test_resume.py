"""The next window resumes a hand or a match, however the previous process ended."""

import json
import os
import subprocess
import sys
import zlib
from datetime import date

import pytest

from cardtable.errors import CommandRejectedError
from cardtable.gui.play.move_scheduler import ComputerMoveScheduler
from cardtable.model.seats import Seat
from cardtable.render.table.corners import format_heading
from cardtable.workspace.play.saved_games import format_daily_name
from tests.samples import PLAYED_PBN
from tests.workspace.play.helpers import (
    concede_contract,
    finish_other_table,
    get_match_heading,
    get_visible_seats,
    make_call,
    patch_passing_computer,
    run_computer_turns,
)

LAUNCH_SCRIPT = """
import sys
from pathlib import Path
import pytest
from PySide6.QtWidgets import QApplication
from cardtable.gui.app import App

application = QApplication([])
app = App(Path(sys.argv[1]))
app.start()
application.processEvents()
workspace = app.workspace
"""
# Prints the hand number and the step after each completed change, and plays without end.
ENDLESS_MATCH_SCRIPT = f"""{LAUNCH_SCRIPT}
from tests.workspace.play import helpers
helpers.patch_passing_computer(pytest.MonkeyPatch())
app._workspace_signals.changed.connect(
    lambda _motion: print(workspace.replay.line.board.number, workspace.replay.step, flush=True)
)
workspace.computer_game.start_match(16, "killed")
while True:
    helpers.make_call(workspace, "1C")
    while workspace.replay.is_in_progress:
        workspace.replay_controller.play(workspace.scene.play.legal_cards[0])
        helpers.run_computer_turns(workspace)
    helpers.finish_other_table(workspace)
    workspace.computer_game.start_next_hand()
"""


@pytest.fixture(autouse=True)
def _manual_computer(monkeypatch):
    patch_passing_computer(monkeypatch)
    monkeypatch.setattr(ComputerMoveScheduler, "schedule_sync", lambda _scheduler: None)


def start_script(script, directory):
    environment = os.environ | {"XDG_CONFIG_HOME": str(directory), "QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, "-c", script, directory / "recovery"]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def list_game_files(directory):
    return sorted(directory.glob("resume/*.json"))


def play_cards(workspace, card_count):
    for _ in range(card_count):
        workspace.replay_controller.play(workspace.scene.play.legal_cards[0])
        run_computer_turns(workspace)


def restart_and_resume(launch_app, driver):
    driver.window.close()
    next_driver = launch_app()
    next_driver.press_keys("Ctrl+Shift+L")
    return next_driver


def test_a_killed_match_resumes_at_its_last_move(launch_app, tmp_path):
    with start_script(ENDLESS_MATCH_SCRIPT, tmp_path) as process:
        try:
            assert "2 20\n" in process.stdout
            assert launch_app().workspace.describe_waiting_game() == ""  # the running process holds the lock
        finally:
            process.kill()
        last_number, last_step = map(int, ["2 20", *process.stdout][-1].split())
    driver = launch_app()
    driver.press_keys("Ctrl+Shift+L")
    replay = driver.workspace.replay
    # The file is written before the change is printed.
    expected_states = [(last_number, last_step), (last_number, last_step + 1), (last_number + 1, 0)]
    assert (replay.line.board.number, replay.step) in expected_states
    assert get_match_heading(driver.workspace).startswith(f"Hand {replay.line.board.number} of 16\nMatch: you ")


def test_launch_names_the_waiting_match_and_loads_no_computer_player(driver, tmp_path):
    driver.workspace.computer_game.start_match(8)
    driver.window.close()
    script = f"""{LAUNCH_SCRIPT}
print(app.status_bar.message_label.text())
print(workspace.replay, [name for name in sys.modules if name.startswith(("cardtable.engine", "endplay"))])
"""
    with start_script(script, tmp_path) as process:
        assert process.stdout.read().splitlines() == ["A match, at hand 1 of 8: Play resumes it", "None []"]


def test_a_hand_resumes_after_quit_with_the_same_scene(launch_app, driver):
    driver.press_keys("Ctrl+Shift+L")
    make_call(driver.workspace, "3NT")
    play_cards(driver.workspace, 5)
    expected_scene = driver.workspace.scene
    resumed_driver = restart_and_resume(launch_app, driver)
    assert resumed_driver.workspace.scene == expected_scene
    resumed_driver.press_keys("Ctrl+Shift+L")
    assert resumed_driver.workspace.replay.step == 0
    assert len(list_game_files(driver.directory)) == 1


def test_a_minibridge_hand_resumes_before_and_after_its_contract(launch_app, driver):
    driver.workspace.computer_game.start_minibridge("resume")
    for _ in range(2):
        expected_scene = driver.workspace.scene
        driver = restart_and_resume(launch_app, driver)
        assert driver.workspace.scene == expected_scene
        if call_options := list(expected_scene.play.call_options):
            driver.workspace.computer_game.call(call_options[0])
        run_computer_turns(driver.workspace)
    assert driver.workspace.replay.line.chosen_contract is not None


def test_the_tutorial_resumes_at_its_page(launch_app, driver):
    driver.workspace.computer_game.start_tutorial()
    driver.workspace.computer_game.advance_tutorial()
    expected_scene = driver.workspace.scene
    assert restart_and_resume(launch_app, driver).workspace.scene == expected_scene


def test_a_game_on_a_board_of_a_file_resumes(launch_app, driver):
    driver.open_text_as_file(PLAYED_PBN)
    driver.workspace.computer_game.play_current_board()
    make_call(driver.workspace, "2H")
    expected_board = driver.workspace.replay.line.as_board
    assert restart_and_resume(launch_app, driver).workspace.replay.line.as_board == expected_board


def test_a_match_resumes_at_its_score_card_and_is_deleted_when_over(launch_app, driver):
    driver.workspace.computer_game.start_match(4)
    for _ in range(3):
        concede_contract(driver.workspace, "1C")
        driver = restart_and_resume(launch_app, driver)
        finish_other_table(driver.workspace)
        assert "Only your first try counts." not in driver.workspace.scene.play.score_card.summary_lines
        driver.workspace.computer_game.start_next_hand()
    make_call(driver.workspace, "PASS")
    driver = restart_and_resume(launch_app, driver)
    finish_other_table(driver.workspace)
    # Down 7 is 350 (8 IMPs) on boards 1 and 3, and 700 (12 IMPs) on board 2, where South is vulnerable.
    assert driver.workspace.scene.play.score_card.match_summary.total == "IMPs: you 0, the computer 28"
    assert list(driver.directory.glob("resume/*")) == []


@pytest.mark.parametrize("is_revealed", [False, True])
def test_a_finished_or_revealed_hand_leaves_no_file(driver, is_revealed):
    driver.press_keys("Ctrl+Shift+L")
    if is_revealed:
        driver.workspace.replay_controller.leave()
        driver.press_keys("Ctrl+0")
    else:
        concede_contract(driver.workspace, "1C")
    assert list_game_files(driver.directory) == []


@pytest.mark.parametrize(
    ("button_label", "expected_seats", "expected_file_count"), [("Cancel", "S", 1), ("Give Up", "NESW", 0)]
)
def test_show_all_hands_asks_before_it_ends_a_match(driver, button_label, expected_seats, expected_file_count):
    driver.workspace.computer_game.start_match(4)
    driver.workspace.replay_controller.leave()
    driver.press_keys("Ctrl+0")
    driver.click_dialog_button(button_label)
    assert get_visible_seats(driver.workspace) == expected_seats
    assert len(list_game_files(driver.directory)) == expected_file_count


def test_the_daily_match_cannot_be_given_up(driver):
    driver.workspace.computer_game.start_daily_match()
    driver.workspace.replay_controller.leave()
    driver.press_keys("Ctrl+0")
    assert driver.status_text.startswith("This hand counts in your match")


def test_the_play_dialog_resumes_a_match(launch_app, driver):
    driver.workspace.computer_game.start_match(8)
    driver.window.close()
    next_driver = launch_app()
    next_driver.press_keys("Ctrl+L")
    next_driver.click_dialog_button("Continue")
    assert format_heading(next_driver.table.scene, False) == "Hand 1 of 8 · None vulnerable"


def test_a_match_survives_another_hand_and_an_opened_file(launch_app, driver):
    driver.workspace.computer_game.start_match(4)
    make_call(driver.workspace, "1S")
    expected_line = driver.workspace.replay.line
    driver.open_text_as_file(PLAYED_PBN)
    driver.workspace.undo()
    assert get_visible_seats(driver.workspace) == "S"
    driver.workspace.computer_game.start_new_hand()
    concede_contract(driver.workspace, "1C")
    assert restart_and_resume(launch_app, driver).workspace.replay.line == expected_line


def test_the_game_last_on_the_table_resumes_first(launch_app, driver):
    driver.workspace.computer_game.start_match(4)
    driver.workspace.computer_game.start_match(8)
    driver.qtbot.wait(20)  # longer than the resolution of an mtime
    driver.workspace.computer_game.resume()
    assert get_match_heading(restart_and_resume(launch_app, driver).workspace) == "Hand 1 of 4"


def test_two_windows_keep_separate_games(launch_app):
    lines = set()
    drivers = [launch_app(), launch_app()]
    for driver in drivers:
        driver.workspace.computer_game.resume_or_start_new_hand()
        lines.add(driver.workspace.replay.line)
    for driver in drivers:
        driver.window.close()
    assert len(lines) == 2
    assert {restart_and_resume(launch_app, driver).workspace.replay.line for driver in drivers} == lines


def test_only_one_window_plays_the_daily_match(launch_app, driver):
    driver.workspace.computer_game.start_daily_match()
    with pytest.raises(CommandRejectedError, match="another window"):
        launch_app().workspace.computer_game.start_daily_match()


def test_the_first_try_at_the_daily_match_outlasts_the_run(launch_app, driver):
    driver.workspace.computer_game.start_daily_match()
    concede_contract(driver.workspace, "1C")
    for _ in range(3):
        driver.workspace.computer_game.start_next_hand()
        make_call(driver.workspace, "PASS")
    finish_other_table(driver.workspace)
    driver.window.close()
    workspace = launch_app().workspace
    assert workspace.describe_waiting_game() == ""
    workspace.computer_game.start_daily_match()
    make_call(workspace, "PASS")
    assert get_match_heading(workspace) == "Hand 1 of 4\nMatch: you 0, the computer 8"


def add_illegal_call(data):
    document = json.loads(data)
    document["game"]["hand"]["moves"]["auction"] = [Seat.NORTH, [["X", False, "", ""]]]
    document["checksum"] = zlib.crc32(json.dumps(document["game"], separators=(",", ":")).encode())
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    "corrupt_data",
    [
        lambda _data: b"",
        lambda _data: b"\xff[]",
        lambda data: data[:-9],
        lambda data: data.replace(b'"seat":2', b'"seat":1'),
        lambda data: data.replace(b'"version":1', b'"version":2'),
        add_illegal_call,
    ],
)
def test_a_corrupt_file_is_renamed_and_reported(launch_app, driver, corrupt_data):
    driver.workspace.computer_game.start_daily_match()
    driver.window.close()
    (path,) = list_game_files(driver.directory)
    data = corrupt_data(path.read_bytes())
    path.write_bytes(data)
    next_driver = launch_app()
    (damaged_path,) = path.parent.glob("*.damaged")
    assert str(damaged_path) in next_driver.status_text
    next_driver.workspace.computer_game.start_daily_match()
    assert damaged_path.read_bytes() == data


def test_an_unreadable_daily_file_is_not_replaced(driver):
    path = driver.directory / "resume" / f"{format_daily_name(date.today())}.json"
    path.mkdir(parents=True)
    with pytest.raises(CommandRejectedError, match="cannot be read"):
        driver.workspace.computer_game.start_daily_match()


def test_a_write_error_is_reported_and_the_game_continues(driver):
    (driver.directory / "resume").write_text("not a directory")
    driver.workspace.computer_game.start_match(4)
    driver.qtbot.waitUntil(lambda: driver.status_text.startswith("This game cannot be saved for next time"))
    make_call(driver.workspace, "1C")
    assert driver.workspace.replay.played_card_count == 1
