"""A teacher's workflow through the real widgets, from a topic to the handout, the web page and the dealing machine.

What each file must hold is worked out from the saved set, as endplay reads it.
"""

import re
from html import unescape

import pytest
from pypdf import PdfReader
from PySide6.QtTest import QTest

from tests.gui.new_set.test_new_set import click_deal, select_topic
from tests.samples import needs_solver

pytestmark = needs_solver

QUESTION, ANSWER = "What do you respond?", "Look for the major fit first."
PER_BOARD_HANDS_OPTION = "Those that each board shows"
# From the Laws of Duplicate Bridge, for boards 1 to 8.
DEALERS = "NESWNESW"
VULNERABLE = ["none", "ns", "ew", "both", "ns", "ew", "both", "none"]
RESPONDERS = "SWNESWNE"


@pytest.fixture
def lesson_driver(driver):
    driver.set_speed("none")
    driver.press_keys("Ctrl+Shift+N")
    dialog = driver.dialog
    QTest.keyClicks(dialog.count_spin_box, "8")
    QTest.keyClicks(dialog.seed_field, "Tuesday")
    select_topic(dialog.form.topic_list, "Stayman with a fit")
    driver.click(dialog.post_processing_row.makeable_check_box)
    driver.click(dialog.post_processing_row.rotate_check_box)
    click_deal(driver)

    driver.add_question(2, QUESTION)
    driver.replace_text(driver.edit_panel.annotations_form.answer_field, ANSWER)
    driver.click(driver.edit_panel.annotations_form.copy_question_button)
    driver.press_keys("Esc")
    return driver


@pytest.fixture
def boards(lesson_driver):
    from endplay.parsers import pbn

    lesson_driver.press_keys("Ctrl+S")
    return pbn.loads(lesson_driver.choose_file("stayman.pbn").read_text("utf-8"))


def get_holdings(board, letter):
    """Return the ranks of each suit of seat `letter`, from spades down, as in "AKT4"."""
    from endplay.types import Player

    return board.deal[Player.find(letter)].to_pbn().split(".")


def count_points(suits):
    return sum("JQKA".find(rank) + 1 for rank in "".join(suits))


def format_as_printed(suits):
    return "".join(f"{symbol}{ranks.replace('T', '10') or '—'}" for symbol, ranks in zip("♠♥♦♣", suits, strict=True))


def remove_whitespace(text):
    return "".join(text.split())


def extract_text(html):
    return remove_whitespace(unescape(re.sub("<[^>]*>", "", html)))


def find_printed_seats(text, board):
    return "".join(letter for letter in "NESW" if format_as_printed(get_holdings(board, letter)) in text)


def export_html_articles(driver, hands):
    driver.press_keys("Ctrl+E")
    driver.select_option(driver.dialog.format_combo, "Web page")
    driver.select_option(driver.dialog.hands_combo, hands)
    driver.click_dialog_button("Save")
    return re.findall("<article.*?</article>", driver.choose_file("lesson.html").read_text("utf-8"), re.DOTALL)


def test_the_boards_teach_stayman_round_the_table(boards):
    from endplay.dds import analyse_start

    assert "".join(board.dealer.abbr for board in boards) == DEALERS
    assert [board.vul.name for board in boards] == VULNERABLE
    for board, opener, responder in zip(boards, DEALERS, RESPONDERS, strict=True):
        assert 15 <= count_points(get_holdings(board, opener)) <= 17
        assert [str(call).rstrip("!*") for call in board.auction[:3]] == ["1NT", "P", "2♣"]
        assert board.auction[2].announcement.startswith("Stayman")
        trumps = board.contract.denom
        assert trumps.name in ("spades", "hearts")
        assert [len(get_holdings(board, seat)[trumps]) for seat in (opener, responder)] == [4, 4]
        board.deal.trump, board.deal.first = trumps, board.contract.declarer.lho
        assert analyse_start(board.deal) >= board.contract.level + 6


@pytest.mark.usefixtures("boards")
def test_the_class_answers_on_the_projector(lesson_driver):
    scene = lesson_driver.table.scene
    assert scene.comments == QUESTION
    assert [str(called.call) for called in scene.auction.calls] == ["1NT", "Pass"]
    assert [seat.seat.letter for seat in scene.seats if not seat.is_hidden] == ["S"]
    lesson_driver.focus(lesson_driver.table)
    lesson_driver.type_text("2c")
    lesson_driver.press_keys("Return")
    assert lesson_driver.table.scene.lesson.verdict == "Yes, 2♣ is the lesson's choice"
    assert lesson_driver.table.scene.comments == ANSWER


def test_the_handout_has_each_responders_hand_and_stops_at_the_question(lesson_driver, boards):
    lesson_driver.press_keys("Ctrl+P")
    lesson_driver.select_option(lesson_driver.dialog.layout_combo, "Lesson sheets")
    lesson_driver.select_option(lesson_driver.dialog.hands_combo, PER_BOARD_HANDS_OPTION)
    lesson_driver.click_dialog_button("Save PDF")
    text = remove_whitespace(
        "".join(page.extract_text() for page in PdfReader(lesson_driver.choose_file("class.pdf")).pages)
    )
    assert "".join(find_printed_seats(text, board) for board in boards) == RESPONDERS
    assert len(re.findall(r"1NT1Pass\?", text)) == 8
    assert text.count(remove_whitespace(QUESTION)) == 8
    assert [
        redacted_text for redacted_text in (remove_whitespace(ANSWER), "Stayman", "Contract") if redacted_text in text
    ] == []


def test_the_whole_page_keeps_each_answer_behind_a_click(lesson_driver, boards):
    articles = export_html_articles(lesson_driver, "All four")
    assert remove_whitespace(ANSWER) in extract_text(articles[0].split("<details")[1])
    for article, board in zip(articles, boards, strict=True):
        question_part, answer_part = map(extract_text, article.split("<details"))
        assert find_printed_seats(question_part, board) == "NESW"
        assert question_part.endswith(remove_whitespace(QUESTION))
        assert "Stayman" not in question_part
        assert answer_part.count("Answer2♣.") == 1
        assert "2♣Stayman" in answer_part
        assert f"{board.contract.level}{'♠♥'[board.contract.denom]}by" in answer_part


def test_the_homework_page_holds_no_other_hand_and_no_answer(lesson_driver, boards):
    articles = list(map(extract_text, export_html_articles(lesson_driver, PER_BOARD_HANDS_OPTION)))
    assert "".join(map(find_printed_seats, articles, boards)) == RESPONDERS
    assert all(article.endswith(remove_whitespace(QUESTION)) for article in articles)
    assert [
        redacted_text for redacted_text in (remove_whitespace(ANSWER), "Stayman") if redacted_text in "".join(articles)
    ] == []


def test_the_machine_deals_the_same_cards_with_no_question_asked(lesson_driver, boards):
    data = lesson_driver.export("DUP", "stayman.dup").read_bytes()
    assert lesson_driver.dialogs == []
    assert len(data) == 8 * 156
    for board_index, board in enumerate(boards):
        # A record starts with the cards of North, East and South, numbered from the ♠A down to the ♣2.
        hands = (enumerate(get_holdings(board, letter)) for letter in "NES")
        numbers = (
            13 * suit + "AKQJT98765432".index(rank) + 1
            for hand_suits in hands
            for suit, ranks in hand_suits
            for rank in ranks
        )
        assert data[156 * board_index :][:78].decode() == "".join(f"{number:02}" for number in numbers)
