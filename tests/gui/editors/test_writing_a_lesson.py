"""End-to-end lesson authoring, from a typed deal to the printed handout."""

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from cardtable.model.cards import SUITS
from cardtable.model.seats import Seat
from tests.samples import needs_solver, parse_cards

TYPED_HANDS = {Seat.NORTH: "962 QT62 K7 QJ92", Seat.EAST: "A74 A85 QJT4 A73", Seat.SOUTH: "KQJT3 J94 65 T85"}
# East declares, so the deal is rotated by one seat.
ROTATED_DEAL = "N:85.K73.A9832.K64 962.QT62.K7.QJ92 A74.A85.QJT4.A73 KQJT3.J94.65.T85"
PLAY = "SK S5 S2 S4 SQ S8 S6 S7"
QUESTION, ANSWER = "When do you take the ♠A?", "On the third round."


@pytest.fixture
def lesson_path(driver):
    driver.set_speed("none")
    driver.trigger_menu("Bridge > New Board")
    for seat, hand in TYPED_HANDS.items():
        for suit, ranks in zip(SUITS, hand.split(), strict=True):
            QTest.keyClicks(driver.dialog.fields[seat, suit], ranks)
    driver.select_option(driver.dialog.dealer_combo, "North")
    driver.click_dialog_button("OK")

    driver.trigger_menu("Bridge > Auction")
    driver.type_text("p 1n ")
    driver.replace_text(driver.edit_panel.annotations_form.explanation_field, "15-17, no long !S")
    driver.replace_text(driver.edit_panel.calls_form.call_field, "p 3n p p p")

    driver.press_keys("Ctrl+L", "End")
    for card in parse_cards(PLAY):
        QTest.mouseClick(driver.table, Qt.MouseButton.LeftButton, pos=driver.get_card_point(card))
    driver.click(driver.app.play_toolbar.buttons["keep"])
    driver.press_keys("Ctrl+L", "Ctrl+I")
    driver.replace_text(driver.edit_panel.annotations_form.question_field, "When do you take the !SA?")
    driver.replace_text(driver.edit_panel.annotations_form.answer_field, ANSWER)
    for seat in (Seat.NORTH, Seat.SOUTH):
        driver.click(driver.edit_panel.annotations_form.hidden_check_boxes[seat])

    driver.rotate("Declarer")
    driver.press_keys("Ctrl+S")
    return driver.choose_file("lesson.pbn")


def print_lesson_sheet(driver, hands):
    """Print a lesson sheet that shows `hands`, and return each text run with its position."""
    driver.press_keys("Ctrl+P")
    driver.select_option(driver.dialog.layout_combo, "Lesson sheets")
    driver.select_option(driver.dialog.hands_combo, hands)
    driver.click_dialog_button("Save PDF")
    (page,) = PdfReader(driver.choose_file(f"{hands}.pdf")).pages
    positions = {}

    def record_position(text, page_matrix, text_matrix, *_):
        x_scale, _, _, y_scale, left, bottom = page_matrix
        positions.setdefault(
            "".join(text.split()), (left + text_matrix[4] * x_scale, bottom + text_matrix[5] * y_scale)
        )

    return "".join(page.extract_text(visitor_text=record_position).split()), positions


def test_from_a_newspaper_deal_to_a_projected_question_and_a_handout(lesson_path, launch_app):
    driver = launch_app(lesson_path)
    driver.wait_until_idle()
    game = driver.workspace.board.game
    assert (driver.deal_string, driver.title, driver.workspace.hidden) == (
        ROTATED_DEAL,
        "lesson.pbn",
        {Seat.EAST, Seat.WEST},
    )
    assert (driver.table.scene.comments, driver.table.scene.outcome[0]) == (QUESTION, "3NT by South")
    assert (game.auction.first_seat, game.auction.calls[1].explanation) == (Seat.EAST, "15-17, no long ♠")
    assert tuple(played.card for played in game.play.cards) == parse_cards(PLAY)

    text, positions = print_lesson_sheet(driver, "All four")
    seats = [hand.replace("T", "10").split(".") for hand in ROTATED_DEAL[2:].split()]
    north, east, south, west = ([positions[suit] for suit in seat] for seat in seats)
    for suit in range(4):
        assert west[suit][0] < north[suit][0] == south[suit][0] < east[suit][0]
        assert south[suit][1] < east[suit][1] == west[suit][1] < north[suit][1]
    assert all("".join(phrase.split()) in text for phrase in (QUESTION, ANSWER, "15-17"))

    text, positions = print_lesson_sheet(driver, "North-South")
    assert [all(suit in positions for suit in seat) for seat in seats] == [True, False, True, False]
    assert ("".join(QUESTION.split()) in text, "third" in text, "KQJ" in text, "QJ92" in text) == (True, *[False] * 3)


@needs_solver
def test_endplay_reads_the_lesson_and_its_lin_export(driver, lesson_path):
    from endplay.parsers import lin, pbn

    driver.press_keys("Ctrl+E")
    driver.select_option(driver.dialog.format_combo, "LIN")
    driver.click_dialog_button("Save")
    exported = driver.choose_file("lesson.lin")
    for (board,) in (pbn.loads(lesson_path.read_text("latin-1")), lin.loads(exported.read_text("utf-8"))):
        assert [str(call).rstrip("!*") for call in board.auction] == ["P", "1NT", "P", "3NT", "P", "P", "P"]
        assert [card.suit.name[0].upper() + card.rank.abbr for card in board.play] == PLAY.split()
        assert board.deal.to_pbn() == ROTATED_DEAL
