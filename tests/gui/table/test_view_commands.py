import sys

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit, QWidget

from cardtable.gui.table.deal_clip import build_deal_clip, format_caption
from cardtable.model.seats import Seat
from tests.samples import CODES, DEAL, DECK, OTHER_DEAL, PLAYED_PBN, build_pbn_game, needs_solver, parse_cards

# West deals, so cards 1 and 2 go to North and 2 and 4 to East and West. This exchanges East's and West's hands.
MIRRORED_DECK = "W\n" + " ".join(CODES[index ^ 2 if index % 2 else index] for index in range(52))


def capture_visible_state(driver):
    """Return every pixel, text, tooltip, caption and accessible description in the window and its dialogs."""
    table, scene = driver.table, driver.table.scene
    visible_state = [table.grab().toImage(), driver.window.windowTitle()]
    visible_state += [
        table.get_tooltip_at(QPointF(x, y)) for x in range(0, table.width(), 15) for y in range(0, table.height(), 15)
    ]
    clip = build_deal_clip(scene, driver.animator.table_painter.layout, 0, 52)
    visible_state += [clip.get_frame(time_ms) for time_ms in range(0, int(clip.duration_ms), 50)]
    visible_state += [format_caption(scene, count) for count in range(1, 53)]
    for widget in driver.window.findChildren(QWidget):
        visible_state += [
            widget.toolTip(),
            widget.accessibleName(),
            widget.accessibleDescription(),
        ] * widget.isVisible()
        if widget.isVisible() and isinstance(widget, QPlainTextEdit | QLabel | QLineEdit):
            visible_state.append(widget.toPlainText() if isinstance(widget, QPlainTextEdit) else widget.text())
    model = driver.panel.boards_panel.model
    visible_state += [model.data(model.index(row, column)) for row in range(model.rowCount()) for column in range(4)]
    return visible_state + [
        dialog.grab().toImage() for dialog in driver.dialogs if dialog.windowTitle().startswith("Print")
    ]


@pytest.mark.parametrize("location", ["table", "list", "Ctrl+K", "Ctrl+E", "Ctrl+P", "Ctrl+Shift+T"])
@pytest.mark.parametrize("is_hidden", [True, False])
def test_nothing_that_shows_depends_on_a_hidden_hands_cards(driver, location, is_hidden):
    driver.trigger_menu("Bridge > Points and Shape")
    if is_hidden:
        driver.press_keys("Ctrl+5")
    views = []
    for deck in (DECK, MIRRORED_DECK):
        driver.paste(f"{deck}\n{deck}" if location == "list" else deck)
        driver.press_keys("Esc", *[location] * location.startswith("Ctrl"))
        if location == "Ctrl+Shift+T":
            driver.select_option(driver.dialog.seat_combo, "East")
        driver.qtbot.wait(20)
        views.append(capture_visible_state(driver))
        for dialog in driver.dialogs:
            dialog.reject()
    assert (views[0] == views[1]) is is_hidden


def test_hiding_clears_a_message_and_a_half_typed_deck_that_name_the_cards(driver):
    driver.paste(DECK.replace("CK", ""))
    driver.press_keys("Ctrl+1")
    assert (
        driver.status_text,
        driver.panel.deck_panel.editor.toPlainText(),
        driver.panel.deck_panel.message_label.text(),
    ) == ("", "", "")


def test_comments_are_hidden_with_a_hand_and_explanations_are_not(driver):
    driver.open_text_as_file(PLAYED_PBN)
    driver.click(driver.table.visibility_buttons[Seat.EAST])
    texts = " ".join(value for value in capture_visible_state(driver) if isinstance(value, str))
    assert ("Lead a trump" in texts, "five cards" in texts) == (False, True)
    driver.press_keys("Ctrl+0")
    assert driver.table.scene.comments == "Lead a trump"


def test_the_choice_holds_from_board_to_board_and_a_hidden_tag_only_on_its_own(driver):
    driver.open_text_as_file(build_pbn_game(1, extra_tags='[Hidden "WE"]\n') + build_pbn_game(2))
    assert (driver.workspace.hidden, len(driver.face_up_cards)) == ({Seat.EAST, Seat.WEST}, 26)
    driver.press_keys("Ctrl+1", "Ctrl+2")
    assert driver.workspace.hidden == {Seat.NORTH, Seat.WEST}
    driver.press_keys("PgDown")
    assert driver.workspace.hidden == {Seat.NORTH}
    driver.press_keys("PgUp")
    assert driver.workspace.hidden == {Seat.NORTH, Seat.EAST, Seat.WEST}


def test_a_preset_holds_even_where_a_tag_hid_the_same_seats(driver):
    driver.open_text_as_file(build_pbn_game(1, extra_tags='[Hidden "WE"]\n') + build_pbn_game(2))
    driver.press_keys("Ctrl+5", "PgDown")
    assert driver.workspace.hidden == {Seat.EAST, Seat.WEST}


def test_full_screen_is_the_table_alone_and_arrows_change_board(driver):
    driver.open_text_as_file(build_pbn_game(1) + build_pbn_game(2, OTHER_DEAL))
    driver.press_keys("F11")
    driver.qtbot.waitUntil(lambda: driver.table.size() == driver.window.size())
    driver.press_keys("Right")
    assert driver.deal_string == OTHER_DEAL
    driver.press_keys("Esc")
    assert (driver.window.isFullScreen(), driver.app.toolbar.isVisible()) == (False, True)


def wait_for_tricks(driver):
    driver.qtbot.waitUntil(lambda: not driver.panel.double_dummy_panel.runner.is_running, timeout=60_000)
    return [
        driver.panel.double_dummy_panel.cells[seat, "S"].text() for seat in Seat
    ], driver.panel.double_dummy_panel.message_label.text()


@needs_solver
def test_the_tricks_panel_is_off_until_asked_for_and_drops_a_stale_result(driver):
    driver.open_text_as_file(build_pbn_game(1) + build_pbn_game(2, OTHER_DEAL))
    assert (driver.panel.double_dummy_panel.isVisible(), driver.app.solver.table_worker.process) == (False, None)
    driver.press_keys("Ctrl+T")
    driver.qtbot.waitUntil(lambda: driver.app.solver.table_worker.process is not None)
    driver.press_keys("PgDown")
    assert wait_for_tricks(driver) == (["13", "0", "13", "0"], "Par: NS 2210 (NS 7S=)")


@needs_solver
def test_the_window_survives_a_killed_solver(driver):
    driver.paste(DEAL)
    driver.press_keys("Ctrl+T")
    driver.qtbot.waitUntil(lambda: driver.app.solver.table_worker.process is not None)
    driver.app.solver.table_worker.process.child.kill()
    assert "solver stopped" in wait_for_tricks(driver)[1]
    driver.paste(OTHER_DEAL)
    assert wait_for_tricks(driver) == (["13", "0", "13", "0"], "No par: the dealer or vulnerability is not known.")


def test_an_ending_is_not_solved(driver):
    driver.paste("N:A... K... Q... J...")
    driver.press_keys("Ctrl+T")
    assert "four hands of 13" in wait_for_tricks(driver)[1]


def test_without_the_solver_a_files_own_table_is_shown_and_the_panel_says_how_to_get_it(launch_app, monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    driver = launch_app()
    driver.open_text_as_file(PLAYED_PBN)
    assert "not installed" in driver.find_action("Bridge > Double-Dummy").text()
    driver.press_keys("Ctrl+T")
    assert wait_for_tricks(driver) == (["5", "7", "5", "7"], "This table is the file's own.")
    driver.drag_card(*parse_cards("SA S2"))
    assert "install Card Table again" in wait_for_tricks(driver)[1]


@pytest.mark.parametrize("game_tags", ['[Declarer "S"]\n[Contract "1NT"]', '[Auction "N"]\n1S'])
def test_best_cards_are_off_by_default_only_on_a_board_with_an_auction_or_a_contract(driver, game_tags):
    deal_tag = '[Deal "N:AKQ72.83.K64.952 95.QJT6.QJT9.K83 JT84.AK5.A73.Q74 63.9742.852.AJT6"]'
    driver.paste(f"{deal_tag}\n{game_tags}\n")
    assert [seat.best_card for seat in driver.table.scene.seats] == [None] * 4
    assert not driver.find_action("View > Best Cards").isChecked()
    driver.trigger_menu("View > Best Cards")
    assert str(driver.table.scene.seats[0].best_card) == "♠A"
    driver.trigger_menu("View > Best Cards")
    driver.paste(deal_tag)
    assert str(driver.table.scene.seats[0].best_card) == "♠A"


@pytest.mark.parametrize(("rules_title", "expected"), [("Bridge", "aces high"), ("Five-card", "aces low")])
def test_the_best_card_caption_gives_the_rule(driver, rules_title, expected):
    driver.select_option(driver.app.toolbar.rules_combo, rules_title)
    assert "Best card" not in driver.table.accessibleDescription()
    driver.click("deal")
    assert f"Best card: highest rank, {expected}" in driver.table.accessibleDescription()
