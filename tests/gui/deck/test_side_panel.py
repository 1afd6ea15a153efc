import pytest
from PySide6.QtGui import QColor, QPalette, QTextCursor
from PySide6.QtTest import QTest

from cardtable.gui.main_window.jobs import JobKind
from tests.formats.test_exercises import FIVE_CARD_OUTPUT, RANKS, SUIT_ROWS
from tests.samples import CODES, DEAL, DECK, DECK_DEAL, DECK_TEXT, OTHER_DEAL, PLAYED_PBN

BEST_CARDS_TEXT = "South's best card: DA\nWest's best card: CA\nNorth's best card: SA\nEast's best card: HA"


@pytest.fixture
def deck_panel(driver):
    return driver.panel.deck_panel


def get_displayed_hands(deck):
    return " ".join(deck.hands_view.document().toPlainText().replace("\u200b", "").split())


def get_highlighted_texts(deck):
    return [selection.cursor.selectedText() for selection in deck.editor.extraSelections()]


def replace_deck_text(driver, text):
    editor = driver.panel.deck_panel.editor
    driver.focus(editor)
    editor.selectAll()
    QTest.keyClicks(editor, text)


def select_text(driver, text_edit, text):
    driver.focus(text_edit)
    text_edit.moveCursor(QTextCursor.MoveOperation.Start)
    assert text_edit.find(text)


def get_symbol_colour(deck, symbol):
    return deck.hands_view.document().find(symbol).charFormat().foreground().color()


def test_the_hands_are_in_columns_in_the_decks_notation_and_copy_as_the_exact_text(driver, deck_panel):
    driver.paste(DECK)
    driver.press_keys("Esc")
    assert get_displayed_hands(deck_panel).startswith("South West North East C4 C5 C2 C3 C8 C9 C6 C7")
    assert len(get_displayed_hands(deck_panel).split()) == 4 + 52
    driver.focus(deck_panel.hands_view)
    driver.press_keys("Ctrl+A", "Ctrl+C")
    assert driver.clipboard_text == deck_panel.hands_view.toPlainText() == DECK_TEXT + BEST_CARDS_TEXT
    select_text(driver, deck_panel.hands_view, "West")
    driver.press_keys("Ctrl+C")
    assert driver.clipboard_text == DECK_TEXT.splitlines()[1]


def test_hands_with_no_deck_are_set_by_seat_and_suit_whatever_the_rules(driver, deck_panel):
    driver.open_text_as_file(PLAYED_PBN)
    driver.select_option(driver.app.toolbar.rules_combo, "Four piles")
    assert get_displayed_hands(deck_panel).startswith("♠ ♥ ♦ ♣ North K4A QJ2 9753 K84 East")
    driver.select_option(driver.app.toolbar.rules_combo, "Bridge")
    select_text(driver, deck_panel.hands_view, "North")
    driver.press_keys("Ctrl+C")
    assert driver.clipboard_text == "N: C4 C8 CK D3 D5 D7 D9 S4 SK SA H2 HJ HQ"
    driver.press_keys("Ctrl+1")
    assert get_displayed_hands(deck_panel).startswith("♠ ♥ ♦ ♣ North hidden East")


def test_notes_expand_and_file_text_is_escaped(driver, deck_panel):
    driver.open_text_as_file(PLAYED_PBN.replace("five cards", "<s>five</s>"))
    notes = deck_panel.notes.text_view
    assert notes.isHidden()
    driver.click(deck_panel.notes.toggle_button)
    assert "East's 1♠: <s>five</s>" in notes.document().toPlainText()
    select_text(driver, notes, "a trump")
    driver.press_keys("Ctrl+C")
    assert driver.clipboard_text == "a trump"


DUPLICATE_JACK_OUTPUT = "Player 1: 2D 9H KS\nPlayer 2: JC 3H 7D\nPlayer 3: 4H 5H 6S\nPlayer 4: AD QH JC"


def test_pasted_hands_with_a_card_twice_name_both_lines_and_do_not_stop_the_deal(driver, deck_panel):
    driver.paste(DUPLICATE_JACK_OUTPUT)
    assert (
        deck_panel.message_label.text()
        == "Line 4: deal 1 has the ♣J twice (Player 2 and Player 4); the other is on line 2"
    )
    assert get_highlighted_texts(deck_panel) == ["JC", "JC"]
    driver.press_keys("Ctrl+D")
    assert driver.animator.is_dealing
    assert deck_panel.editor.toPlainText().startswith("North\nH9 S8")


def test_invalid_output_is_offered_to_the_checker(driver, deck_panel):
    driver.paste(DUPLICATE_JACK_OUTPUT)
    driver.click(deck_panel.check_button)
    assert driver.panel.answer_panel.editor.text() == DUPLICATE_JACK_OUTPUT
    assert driver.panel.answer_panel.message_label.text().startswith("✗ Wrong")


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        (DECK.replace("H8", "H7"), ["H7", "H7"]),
        (" ".join(map(str, [*range(1, 52), 7])), ["7", "7"]),
        ("N:AT.K.. 2.T3.. 4.5.6. 7.T.8.", ["T", "T"]),
        ("North: ♠A 10 ♥K ♦2 ♣3\nSouth: ♠Q 10 ♥10 ♦4 ♣5", ["10", "10"]),
    ],
)
def test_both_copies_of_a_card_are_marked(driver, deck_panel, text, marks):
    driver.paste(text)
    assert get_highlighted_texts(deck_panel) == marks


def test_colours_follow_the_choice_and_the_palette(driver, deck_panel):
    driver.paste(DEAL)
    assert (
        get_symbol_colour(deck_panel, "♦")
        == get_symbol_colour(deck_panel, "♥")
        != get_symbol_colour(deck_panel, "♣")
        == get_symbol_colour(deck_panel, "♠")
    )
    driver.workspace.view_controller.set_preferences(four_colours=True)
    assert len({get_symbol_colour(deck_panel, symbol).name() for symbol in "♠♥♦♣"}) == 4
    deck_panel.setPalette(QPalette(QColor("#202020"), QColor("#202020")))
    assert min(get_symbol_colour(deck_panel, symbol).lightness() for symbol in "♠♥♦♣") > 150


@pytest.mark.parametrize(
    ("text", "tenth"),
    [
        (DECK, "ST"),
        (" ".join(map(str, range(1, 53))), "10"),
        ("As the 2nd deal\nWest\n" + ", ".join(code[::-1].lower() for code in CODES), "ts"),
        ("🂡 deck: " + " ".join(f"{suit}\ufe0f{rank}" for suit in "♠♥♦♣" for rank in RANKS), "♠\ufe0f10"),
        ("Grüße " + " ".join(CODES), "ST"),
    ],
)
def test_a_deck_pasted_in_the_editor_is_dealt_with_its_card_highlighted_and_no_hand_revealed(
    driver, deck_panel, text, tenth
):
    driver.focus(deck_panel.editor)
    driver.paste(text)
    assert (driver.animator.is_dealing, deck_panel.editor.toPlainText()) == (True, text)
    deck_panel.show_progress(11)
    deck_panel.show_progress(10)
    assert (
        get_highlighted_texts(deck_panel),
        get_displayed_hands(deck_panel),
        deck_panel.hands_view.toPlainText(),
    ) == ([tenth], "", "")
    driver.press_keys("Esc")
    assert (get_highlighted_texts(deck_panel), get_displayed_hands(deck_panel)[:5]) == ([], "South")


def test_a_half_typed_deck_is_counted_and_not_dealt(driver, deck_panel):
    replace_deck_text(driver, "SA H")
    assert (deck_panel.message_label.text(), get_highlighted_texts(deck_panel)) == ("1 of 52", [])
    driver.press_keys("Ctrl+D")
    assert (driver.workspace.state.is_waiting, "only 1 of its 52 cards" in driver.status_text) == (True, True)
    deck_panel.editor.clear()
    driver.press_keys("Ctrl+D")
    assert driver.animator.is_dealing


@pytest.mark.parametrize("remedy", ["shuffle", "paste the same deck"])
def test_an_invalid_deck_blocks_the_deal_until_it_is_replaced(driver, deck_panel, remedy):
    driver.paste(DECK)
    driver.paste(DECK.replace("H8", "H7"))
    driver.press_keys("Ctrl+D")
    assert (driver.animator.is_playing, "♥7 twice" in driver.status_text) == (False, True)
    if remedy == "shuffle":
        driver.press_keys("Ctrl+R")
    else:
        driver.paste(DECK)
    driver.press_keys("Esc", "Ctrl+D")
    assert (driver.animator.is_dealing, deck_panel.message_label.text()) == (True, "")


@pytest.mark.parametrize("typed_first", [20, len(OTHER_DEAL)])
def test_hands_typed_during_a_job_are_preserved(driver, deck_panel, typed_first):
    with driver.pause_jobs(JobKind.OPENING):
        driver.open_text_as_file(f"Our club\nOn a Monday\nThe first board\n{DEAL}", "deals.txt")
        assert driver.deal_string != DEAL
        replace_deck_text(driver, OTHER_DEAL[:typed_first])
    assert (driver.deal_string, deck_panel.editor.toPlainText()) == (DEAL, OTHER_DEAL[:typed_first])
    if typed_first == len(OTHER_DEAL):
        assert "not on the table" in deck_panel.message_label.text()
    QTest.keyClicks(deck_panel.editor, OTHER_DEAL[typed_first:])
    driver.press_keys("Ctrl+D")
    assert driver.deal_string == OTHER_DEAL


def test_ctrl_c_copies_what_the_table_shows(driver, deck_panel):
    driver.press_keys("Ctrl+C")
    assert (driver.clipboard_text, driver.status_text) == ("", "No cards are face up, so nothing was copied")
    driver.paste(DECK)
    driver.press_keys("Ctrl+C")
    assert driver.clipboard_text == DECK_TEXT
    select_text(driver, deck_panel.editor, "S2 S3")
    driver.press_keys("Ctrl+D", "Ctrl+C")
    assert (driver.clipboard_text, driver.animator.is_dealing) == ("S2 S3", True)
    driver.press_keys("Ctrl+1", "Ctrl+C")
    assert driver.clipboard_text == DECK_TEXT.replace(DECK_TEXT.splitlines()[2], "N: ?")
    driver.press_keys("Ctrl+Shift+C")
    assert driver.clipboard_text == DECK_TEXT


def test_pasted_output_picks_its_rules(driver, deck_panel):
    driver.paste(FIVE_CARD_OUTPUT)
    assert (driver.workspace.rules.name, "Five-card hands" in driver.status_text) == ("five-card", True)
    assert get_displayed_hands(deck_panel).startswith("Player 1 Player 2 Player 3 Player 4 4H")
    driver.paste("\n".join(SUIT_ROWS))
    driver.press_keys("Ctrl+C")
    assert driver.clipboard_text.splitlines() == [f"Player {n}: {row}" for n, row in enumerate(SUIT_ROWS, 1)]
    driver.paste(DECK_TEXT * 2)
    assert (driver.workspace.rules.name, driver.deal_string, len(driver.board_numbers)) == ("bridge", DECK_DEAL, 2)


def test_opened_output_picks_its_rules_and_other_files_leave_them(driver):
    driver.open_text_as_file(FIVE_CARD_OUTPUT, "five.txt")
    assert (driver.workspace.rules.name, "Five-card hands" in driver.status_text) == ("five-card", True)
    driver.open_text_as_file(DECK, "deck.txt")
    driver.open_text_as_file(PLAYED_PBN + "{\nPlayer 1: leads\n}\n")
    assert driver.workspace.rules.name == "five-card"
    driver.open_text_as_file("\n".join(SUIT_ROWS), "blocks.txt")
    assert driver.workspace.rules.name == "blocks"


def test_the_first_window_shows_its_deck_and_no_hands(deck_panel):
    assert (deck_panel.editor.toPlainText()[:14], get_displayed_hands(deck_panel)) == ("North\nH9 S8 S4", "")


def test_pasted_output_lies_in_its_rules_order_and_other_hands_do_not(driver):
    driver.paste(FIVE_CARD_OUTPUT)
    assert [card.code for card in driver.table.scene.seats[1].faces] == ["H4", "SA", "S5", "S9", "SK"]
    driver.paste(DECK_TEXT)
    assert [card.code for card in driver.face_up_cards[:4]] == ["C2", "C6", "CT", "D3"]
    driver.paste(DEAL)
    assert [card.code for card in driver.face_up_cards[:4]] == ["SA", "SK", "S4", "HQ"]
