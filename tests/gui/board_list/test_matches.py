import sys

import pytest
from PySide6.QtCore import QRectF, Qt

from cardtable.gui.board_list.table_model import Column
from cardtable.gui.double_dummy.overlay import DoubleDummyOverlay
from cardtable.render.table.painter import compute_card_bounds
from cardtable.resources import RESOURCES_DIRECTORY
from tests.samples import DEAL, OTHER_DEAL, PLAYED_PBN, build_pbn_game, needs_solver
from tests.workspace.boards.test_match import format_table_result

EXAMPLE_PBN = (RESOURCES_DIRECTORY / "examples" / "played.pbn").read_text("utf-8")
EXAMPLE_DEAL = "N:85.K73.A9832.K64 962.QT62.K7.QJ92 A74.A85.QJT4.A73 KQJT3.J94.65.T85"
MATCH_PBN = (
    f"{EXAMPLE_PBN}\n{format_table_result(1, '3NT', 9, EXAMPLE_DEAL)}"
    f"{format_table_result(2, '2H', 9)}{format_table_result(2, '2H', 8)}"
)
EXPECTED_ROWS = [
    ["3NT S", "♠K", "−1", "−50", "−10"],
    ["3NT S", "", "=", "+400", ""],
    ["2♥ S", "", "+1", "+140", "+1"],
    ["2♥ S", "", "=", "+110", ""],
]
REDACTED_ROWS = [[row[0], "", "", "", ""] for row in EXPECTED_ROWS]
EXPECTED_TOTAL = "First NS 1 – First EW 10 IMPs, 2 boards"


def read_game_rows(driver):
    """Return the visible cells, from the contract column onwards."""
    panel = driver.panel.boards_panel
    driver.qtbot.waitUntil(
        lambda: not (panel.column_scanner.runner.is_running or panel.tricks_lost_scanner.runner.is_running),
        timeout=60_000,
    )
    columns = [column for column in Column if column >= Column.CONTRACT and not panel.list_view.isColumnHidden(column)]
    return [[panel.model.index(row, column).data() for column in columns] for row in range(len(panel.model.boards))]


@pytest.mark.parametrize("width", [900, 1280])
def test_a_match_shows_all_columns_at_both_widths_and_a_plain_set_shows_none(driver, width):
    driver.window.resize(width, 600)
    driver.open_text_as_file(MATCH_PBN)
    driver.window.show_board_list()
    panel = driver.panel.boards_panel
    assert (read_game_rows(driver), panel.total_label.text(), panel.tricks_lost_check_box.isVisible()) == (
        EXPECTED_ROWS,
        EXPECTED_TOTAL,
        True,
    )
    assert panel.list_view.horizontalHeader().length() == panel.list_view.viewport().width()
    driver.open_text_as_file(build_pbn_game(1) + build_pbn_game(2), "plain.pbn")
    assert (read_game_rows(driver), panel.total_label.isVisible(), panel.tricks_lost_check_box.isVisible()) == (
        [[], []],
        False,
        False,
    )


def test_a_hidden_hand_redacts_every_result(driver):
    driver.open_text_as_file(MATCH_PBN)
    driver.press_keys("Ctrl+2")
    panel = driver.panel.boards_panel
    assert (read_game_rows(driver), panel.total_label.text()) == (
        REDACTED_ROWS,
        "Results are held back while a hand is hidden.",
    )
    assert "Down" not in panel.model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    driver.press_keys("Ctrl+0")
    assert (read_game_rows(driver), panel.total_label.text()) == (EXPECTED_ROWS, EXPECTED_TOTAL)


def test_a_boards_hidden_hands_redact_both_its_tables_until_revealed(driver):
    driver.open_text_as_file(
        MATCH_PBN.replace('[Result "9"]\n\n[Board "2"]', '[Result "9"]\n[Hidden "EW"]\n\n[Board "2"]', 1)
    )
    driver.workspace.sets.go_to(3)
    assert (read_game_rows(driver), "held back" in driver.panel.boards_panel.total_label.text()) == (
        REDACTED_ROWS[:2] + EXPECTED_ROWS[2:],
        True,
    )
    driver.workspace.sets.go_to(1)
    driver.press_keys("Ctrl+0")
    assert (read_game_rows(driver), driver.panel.boards_panel.total_label.text()) == (EXPECTED_ROWS, EXPECTED_TOTAL)


def test_play_redacts_both_tables_and_the_total_until_the_end(driver):
    driver.open_text_as_file(MATCH_PBN)
    driver.focus(driver.table)
    driver.press_keys("Ctrl+L")
    assert read_game_rows(driver) == [[""] * 5] * 2 + EXPECTED_ROWS[2:]
    driver.press_keys("Down")
    assert (read_game_rows(driver), "IMPs" in driver.panel.boards_panel.total_label.text()) == (
        REDACTED_ROWS[:2] + EXPECTED_ROWS[2:],
        False,
    )
    driver.press_keys("End")
    assert (read_game_rows(driver), driver.panel.boards_panel.total_label.text()) == (EXPECTED_ROWS, EXPECTED_TOTAL)
    driver.press_keys("Home")
    driver.workspace.replay_controller.play(
        next(card for card in driver.workspace.replay.position.list_legal_cards() if card.rank == 3)
    )
    assert read_game_rows(driver) == REDACTED_ROWS[:2] + EXPECTED_ROWS[2:]


def test_a_large_sets_games_are_not_all_cached(driver):
    driver.open_text_as_file(
        "".join(format_table_result(number // 2 + 1, "1NT", 7 + number % 2) for number in range(800))
    )
    driver.qtbot.waitUntil(lambda: not driver.panel.boards_panel.column_scanner.runner.is_running, timeout=60_000)
    assert driver.panel.boards_panel.total_label.text() == "First NS 0 – First EW 400 IMPs, 400 boards"
    assert not any("game" in vars(board.record) for board in driver.workspace.state.boards[400:])


@needs_solver
def test_the_examples_only_play_error_is_north_souths(driver):
    driver.open_text_as_file(MATCH_PBN)
    driver.click(driver.panel.boards_panel.tricks_lost_check_box)
    assert [row[-1] for row in read_game_rows(driver)] == ["1 : 0", "", "", ""]
    driver.press_keys("Ctrl+1")
    assert read_game_rows(driver)[0][-1] == ""


def test_without_the_solver_one_line_says_how_to_get_it(launch_app, monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    driver = launch_app()
    driver.open_text_as_file(MATCH_PBN)
    driver.click(driver.panel.boards_panel.tricks_lost_check_box)
    assert read_game_rows(driver) == EXPECTED_ROWS
    assert "install Card Table again" in driver.panel.boards_panel.progress_label.text()


def test_the_played_example_is_complete(driver):
    driver.open_example("A Played")
    game = driver.workspace.board.game
    assert (len(game.play.cards), game.result, game.diagnostics, driver.workspace.file.log.diagnostics) == (
        52,
        8,
        (),
        [],
    )
    assert game.play.cards[7].comment.startswith("The slip")


def test_other_pairs_scores_show_with_their_board_alone(driver):
    driver.open_text_as_file(
        build_pbn_game(1, DEAL, '[ScoreTable "Names;Score"]\n"<b>Pair 1" 420\n') + build_pbn_game(2, OTHER_DEAL)
    )
    scores = driver.panel.scores_panel
    driver.click(scores.toggle_button)
    assert [scores.model.index(0, column).data() for column in (0, 1)] == ["<b>Pair 1", "420"]
    driver.press_keys("Ctrl+1")
    assert (scores.model.rowCount(), "held back" in scores.message_label.text()) == (0, True)
    driver.workspace.sets.go_to(1)
    assert not scores.isVisible()


def test_the_trick_table_shows_in_full_screen_clear_of_the_cards(launch_app, monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    driver = launch_app()
    driver.open_text_as_file(PLAYED_PBN)
    driver.press_keys("Ctrl+T")
    overlay = driver.table.findChild(DoubleDummyOverlay)
    assert not overlay.isVisible()
    driver.press_keys("F11")
    driver.qtbot.waitUntil(overlay.isVisible)
    driver.animator.finish()
    frame = driver.animator.frame
    assert not any(
        QRectF(overlay.geometry()).intersects(QRectF(compute_card_bounds(pose, frame.card_width)))
        for pose in frame.poses
    )
    driver.press_keys("Ctrl+L", "Ctrl+2")
    assert (driver.panel.double_dummy_panel.analysis, "held back" in overlay.accessibleDescription()) == (None, True)
    driver.press_keys("Ctrl+0")
    assert driver.panel.double_dummy_panel.analysis
    driver.press_keys("Ctrl+T")
    assert not overlay.isVisible()
