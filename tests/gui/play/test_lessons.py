import pytest

from cardtable.formats import board_tags
from cardtable.model.seats import Seat
from tests.gui.app_driver import get_visible_text
from tests.samples import (
    DEAL,
    OTHER_DEAL,
    PLAYED_LIN,
    PLAYED_PBN,
    build_pbn_game,
    export_to_bytes,
    format_dotted_deal,
    read_boards,
    read_single_board,
)

QUESTION, ANSWER = "Which ♠ do you lead?", "The ♠6. Well done!Declarer ruffs."


def add_lead_question(driver):
    driver.press_keys("Ctrl+I")
    driver.replace_text(driver.edit_panel.annotations_form.question_field, "Which !S do you lead?")
    driver.replace_text(driver.edit_panel.annotations_form.answer_field, "The !s6. Well done!Declarer ruffs.")
    for seat in (Seat.NORTH, Seat.EAST, Seat.WEST):
        driver.click(driver.edit_panel.annotations_form.hidden_check_boxes[seat])
    driver.press_keys("Esc")


def test_a_question_shows_with_the_hands_hidden_and_its_answer_once_they_are_revealed(driver):
    driver.open_text_as_file(PLAYED_PBN)
    add_lead_question(driver)
    assert (driver.table.scene.comments, len(driver.face_up_cards)) == (QUESTION, 13)
    assert driver.table.scene.outcome == ("2♠X by East", "")
    assert "Well done" not in driver.panel.deck_panel.notes.text_view.toPlainText()
    driver.press_keys("Ctrl+0")
    assert driver.table.scene.comments == f"{QUESTION}\nAnswer: {ANSWER}"
    driver.press_keys(*["Ctrl+Z"] * 5)  # three hands, the answer and the question
    assert (driver.table.scene.comments, driver.title) == ("Lead a trump", "deals.pbn")


def test_in_play_the_answer_waits_for_the_end(driver):
    driver.open_text_as_file(PLAYED_PBN)
    add_lead_question(driver)
    driver.press_keys("Ctrl+L")
    while not driver.workspace.replay.is_at_end:
        assert (QUESTION in driver.table.scene.comments, ANSWER in driver.table.scene.comments) == (True, False)
        driver.press_keys("Right")
    assert ANSWER in driver.table.scene.comments


def test_the_end_of_an_auction_does_not_answer_what_to_lead(driver):
    driver.open_text_as_file(build_pbn_game(1, extra_tags='[Auction "N"]\n1D 1S AP\n'))
    add_lead_question(driver)
    driver.press_keys("Ctrl+L", "End")
    assert ANSWER not in driver.table.scene.comments


@pytest.mark.parametrize("target", ["pbn", "lin"])
def test_the_question_and_the_hidden_hands_are_saved(driver, target):
    driver.open_text_as_file(PLAYED_LIN)
    add_lead_question(driver)
    game = read_single_board(export_to_bytes([driver.workspace.board], target)).game
    assert (game.question, game.answer, game.hidden_seats) == (QUESTION, ANSWER, {Seat.NORTH, Seat.EAST, Seat.WEST})


def test_lin_says_when_it_cannot_hide_those_hands():
    notes = []
    export_to_bytes([read_single_board(build_pbn_game(1, extra_tags='[Hidden "EW"]'))], "lin", notes)
    assert "hidden" in notes[0]


def test_details_go_to_the_selected_boards_in_one_step(driver):
    path = driver.open_text_as_file(
        build_pbn_game(1, extra_tags='[Site "Hall"] {kept}\n')
        + build_pbn_game(2)
        + build_pbn_game(3, extra_tags='[Site "Inn"]\n')
    )
    driver.workspace.sets.select([0, 2], 0)
    driver.press_keys("Ctrl+I")
    driver.type_text(", only here")
    for name, text in {"Event": "Tuesday", "Date": "2026-3-7", "North": "Åse"}.items():
        driver.replace_text(driver.edit_panel.details_form.fields[name], text)
    assert get_visible_text(driver.edit_panel.details_form.copy_details_button) == "Copy to 2 Selected Boards"
    driver.click(driver.edit_panel.details_form.copy_details_button)
    driver.press_keys("Ctrl+S")
    saved_metadata = [
        (
            *(board_tags.get_tag_value(board, name) for name in ("Event", "Site", "Date")),
            board.game.players[0],
            board.game.note,
        )
        for board in read_boards(path.read_bytes())[0]
    ]
    assert saved_metadata == [
        ("Tuesday", "Hall", "2026.03.07", "Åse", "kept, only here"),
        ("", "", "", "", ""),
        ("Tuesday", "Inn", "2026.03.07", "Åse", ""),
    ]
    driver.press_keys("Ctrl+Z")
    assert [board_tags.get_tag_value(board, "Event") for board in driver.workspace.state.boards] == ["Tuesday", "", ""]


def test_declarer_is_rotated_to_south_on_one_board_or_all(driver):
    games = [f'[Declarer "{seat}"]\n[Contract "2S"]\n' for seat in "EWS"]
    driver.open_text_as_file(
        "".join(build_pbn_game(1, extra_tags=game) for game in games) + build_pbn_game(4, OTHER_DEAL)
    )
    north, east, south, west = DEAL[2:].split()
    driver.rotate("Declarer")
    assert driver.deal_string == f"N:{west} {north} {east} {south}"
    driver.press_keys("Ctrl+Z")
    driver.rotate("Declarer", "All")
    souths = [format_dotted_deal(board).split()[2] for board in driver.workspace.state.boards]
    assert (souths, driver.status_text) == ([east, west, south, OTHER_DEAL.split()[2]], "Rotated 2 boards")
