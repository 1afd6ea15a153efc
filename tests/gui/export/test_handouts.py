from pypdf import PdfReader

from tests.sample_boards import HANDS, build_played_board
from tests.samples import OTHER_DEAL, build_pbn_game, export_to_bytes, read_single_board


def open_boards(driver, *boards):
    driver.open_text_as_file(export_to_bytes(boards, "json", game=True).decode(), "games.json")


def save_and_read_pages(driver):
    driver.click_dialog_button("Save PDF")
    return ["".join(page.extract_text().split()) for page in PdfReader(driver.choose_file("out.pdf")).pages]


def test_the_preview_follows_each_choice_to_a_handout(driver):
    open_boards(driver, build_played_board(note="Question: What now?\nAnswer: Duck it."))
    driver.press_keys("Ctrl+P")
    dialog = driver.dialog
    assert (dialog.tricks_check_box.isVisible(), dialog.page_spin_box.isVisible()) == (True, False)
    previews = [dialog.preview.grab().toImage()]
    for change_option in (
        lambda: driver.select_option(dialog.layout_combo, "Lesson sheets"),
        lambda: driver.select_option(dialog.hands_combo, "East-West"),
        dialog.points_check_box.click,
    ):
        change_option()
        previews.append(dialog.preview.grab().toImage())
        assert previews[-1] != previews[-2]
    assert (dialog.tricks_check_box.isVisible(), dialog.per_page_combo.isVisible()) == (False, False)
    [page] = save_and_read_pages(driver)
    texts = ("KQ74", "QJ106", "AJ1085", "KQJ103", "HCP", "Whatnow?", "Duck")
    assert [text for text in texts if text in page] == ["QJ106", "KQJ103", "Whatnow?"]


def test_a_match_has_as_many_pages_in_the_preview_as_on_paper(driver):
    open_boards(
        driver, *(build_played_board()._replace(number=number) for number in range(1, 8) for _table in range(2))
    )
    driver.press_keys("Ctrl+P")
    dialog = driver.dialog
    driver.select_option(dialog.per_page_combo, "6")
    assert dialog.page_spin_box.suffix() == " of 2"
    dialog.page_spin_box.setValue(2)
    assert [board.number for board in dialog.preview.boards] == [7]
    assert [page.count("Board") for page in save_and_read_pages(driver)] == [6, 1]


def test_the_diagram_is_copied_with_its_auction(driver):
    open_boards(driver, build_played_board(players=("", "", "", "")))
    driver.copy_as("Diagram with auction")
    assert driver.clipboard_text.endswith(
        "              ♣ A73\n\n"
        "West      North     East      South\n"
        "                              1♠\n"
        "Pass      2NT! [1]  Pass      4♠\n"
        "X         Pass      Pass      Pass\n"
        "[1] 2NT!: Four-card ♠ support\n\n"
        "Contract  4♠X by South\n"
    )
    board = read_single_board(driver.clipboard_text)
    assert (board.number, board.dealer.full_name) == (7, "South")
    assert list(map(set, board.fixed_hands)) == list(map(set, HANDS))


def test_the_auction_is_marked_where_it_would_be_misread(driver):
    open_boards(driver, build_played_board(players=("♠AK2 ♥Q32 ♦J432 ♣432", "", "", "")))
    driver.copy_as("Diagram with auction")
    assert ":: Contract  4♠X by South" in driver.clipboard_text
    assert list(map(set, read_single_board(driver.clipboard_text).fixed_hands)) == list(map(set, HANDS))


def test_another_boards_hidden_hands_do_not_disable_the_preview(driver):
    driver.open_text_as_file(
        build_pbn_game(1, extra_tags='[Hidden "EW"]\n') + build_pbn_game(2, OTHER_DEAL, '[Hidden "EW"]\n')
    )
    driver.press_keys("Ctrl+P")
    assert not driver.dialog.preview.boards
    driver.click_dialog_button("Cancel")
    driver.press_keys("Ctrl+0", "Ctrl+P")
    assert [board.number for board in driver.dialog.preview.boards] == [1, 2]
    driver.click_dialog_button("Cancel")
    driver.press_keys("Ctrl+E")
    assert driver.dialog.preview.toPlainText().count("W: ") == 2


def test_a_handout_follows_each_boards_hidden_hands(driver):
    driver.open_text_as_file(
        build_pbn_game(1, "N:AK... QJ... 98... 76...", '[Hidden "EW"]\n')
        + build_pbn_game(2, "N:.AQ.. .KJ.. .97.. .86..")
    )
    driver.press_keys("Ctrl+P")
    driver.select_option(driver.dialog.hands_combo, "Those that each board shows")
    assert [board.number for board in driver.dialog.preview.boards] == [1, 2]
    [page] = save_and_read_pages(driver)
    assert [text for text in ("AK", "QJ", "98", "76", "AQ", "KJ") if text in page] == ["AK", "98", "AQ", "KJ"]


def test_each_boards_own_hands_are_offered_only_where_a_chosen_board_hides_one(driver):
    driver.open_text_as_file(build_pbn_game(1) + build_pbn_game(2, OTHER_DEAL, '[Hidden "EW"]\n'))
    driver.press_keys("Ctrl+P")
    dialog = driver.dialog
    driver.select_option(dialog.hands_combo, "Those that each board shows")
    driver.select_option(dialog.scope_combo, "This deal")
    assert dialog.hands_combo.findText("Those that each board shows") == -1
    assert dialog.hands_combo.currentText() == "All four"
