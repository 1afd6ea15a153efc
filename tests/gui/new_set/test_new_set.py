import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from cardtable import shuffle
from cardtable.analysis.conditions import parse_conditions
from cardtable.model.seats import Seat, Vulnerability
from tests.samples import DEAL, build_pbn_game, format_dotted_deal

STRONG_HAND_CONDITIONS, LONG_SUIT_CONDITIONS = "N: 20+ hcp", "S: 7+ clubs"


def summarise_boards(driver):
    return [
        (format_dotted_deal(board), board.number, board.dealer, board.vulnerable)
        for board in driver.workspace.state.boards
    ]


def open_new_set_dialog(driver):
    driver.trigger_menu("Bridge > New Set")
    return driver.dialog


def select_topic(topics, name):
    matches = topics.findItems(name, Qt.MatchFlag.MatchStartsWith)
    item = next(match for match in matches if match.flags() & Qt.ItemFlag.ItemIsSelectable)
    topics.scrollToItem(item)
    QTest.mouseClick(topics.viewport(), Qt.MouseButton.LeftButton, pos=topics.visualItemRect(item).center())


def click_deal(driver):
    driver.qtbot.waitUntil(driver.dialog.deal_button.isEnabled, timeout=30_000)
    driver.click_dialog_button("Deal")


def generate_set(driver, count, seed, text="", dealer="By", vulnerable="By", should_append=False, should_shuffle=False):
    dialog = open_new_set_dialog(driver)
    dialog.count_spin_box.setValue(count)
    dialog.seed_field.setText(seed)
    dialog.form.editor.setText(text)
    driver.select_option(dialog.dealer_combo, dealer)
    driver.select_option(dialog.vulnerability_combo, vulnerable)
    for check_box, should_check in (
        (dialog.append_check_box, should_append),
        (dialog.shuffle_check_box, should_shuffle),
    ):
        if should_check:
            driver.click(check_box)
    click_deal(driver)


def list_topic_names(topics):
    items = map(topics.item, range(topics.count()))
    return [item.text() for item in items if item.flags() & Qt.ItemFlag.ItemIsSelectable]


def get_highlighted_texts(form):
    return [selection.cursor.selectedText() for selection in form.editor.extraSelections()]


def test_typing_a_number_and_enter_makes_that_many(driver):
    dialog = open_new_set_dialog(driver)
    assert not dialog.append_check_box.isVisible()
    QTest.keyClicks(dialog.focusWidget(), "7")
    QTest.keyClick(dialog.form.editor, Qt.Key.Key_Return)
    driver.wait_until_idle()
    assert driver.board_numbers == [1, 2, 3, 4, 5, 6, 7]
    dialog = open_new_set_dialog(driver)
    assert (dialog.append_check_box.isVisible(), dialog.append_check_box.isChecked()) == (True, False)


@pytest.mark.parametrize("dealer", ["By", "West"])
def test_a_seed_gives_the_cards_that_the_command_line_does(driver, dealer):
    generate_set(driver, 3, "club", dealer=dealer)
    norths = [{card.code for card in board.fixed_hands[0]} for board in driver.workspace.state.boards]
    assert norths == [set(deal_record["hands"]["N"]) for deal_record in shuffle(3, seed="club")]


def test_added_boards_are_numbered_on_in_one_step_with_no_question(driver):
    generate_set(driver, 2, "a", dealer="North", vulnerable="Both")
    before = summarise_boards(driver)
    generate_set(driver, 2, "b", should_append=True)
    assert [summary[1:] for summary in summarise_boards(driver)] == [
        (1, Seat.NORTH, Vulnerability.ALL),
        (2, Seat.NORTH, Vulnerability.ALL),
        (3, Seat.SOUTH, Vulnerability.EW),
        (4, Seat.WEST, Vulnerability.ALL),
    ]
    driver.press_keys("Ctrl+Z")
    assert summarise_boards(driver) == before
    assert "This set's conditions" in list_topic_names(open_new_set_dialog(driver).form.topic_list)


def test_a_shuffled_set_is_renumbered_and_keeps_its_dealers(driver):
    generate_set(driver, 4, "a", STRONG_HAND_CONDITIONS, dealer="North", vulnerable="None")
    generate_set(driver, 4, "b", LONG_SUIT_CONDITIONS, dealer="South", vulnerable="Both", should_append=True)
    in_order = [(hands, *rest) for hands, _, *rest in summarise_boards(driver)]
    driver.press_keys("Ctrl+Z")
    generate_set(
        driver, 4, "b", LONG_SUIT_CONDITIONS, dealer="South", vulnerable="Both", should_append=True, should_shuffle=True
    )
    assert driver.board_numbers == [1, 2, 3, 4, 5, 6, 7, 8]
    order = [in_order.index((hands, *rest)) for hands, _, *rest in summarise_boards(driver)]
    assert order == [4, 3, 2, 7, 6, 0, 5, 1]  # users keep seeds


def test_a_saved_mixed_set_is_regenerated(launch_app):
    driver = launch_app()
    seed = 'é "{one}" \\ ♠' * 30
    generate_set(driver, 3, seed, STRONG_HAND_CONDITIONS, dealer="North")
    generate_set(
        driver, 4, "", LONG_SUIT_CONDITIONS, dealer="South", vulnerable="East", should_append=True, should_shuffle=True
    )
    generate_set(driver, 1, "three", dealer="West", should_append=True)
    original_boards = summarise_boards(driver)
    driver.press_keys("Ctrl+S")
    path = driver.choose_file("lesson.pbn")
    assert path.read_bytes().startswith(b"% PBN 2.1\r\n% EXPORT\r\n% CardTableBatch ")
    driver = launch_app(path)
    driver.wait_until_idle()
    driver.rotate("North", "All")
    assert driver.status_text == "Rotated 8 boards"
    seeds = {}
    for board_index, (_, _, dealer, _) in enumerate(original_boards):
        driver.workspace.sets.go_to(board_index)
        driver.trigger_menu("Table > Deck > Copy the Seed")
        seeds.setdefault(dealer, set()).add(driver.clipboard_text)
    assert (seeds[Seat.NORTH], seeds[Seat.WEST]) == ({seed}, {"three"})
    assert [len(copied_seed) for copied_seed in seeds[Seat.SOUTH]] == [32]
    driver.press_keys("Ctrl+Z")
    for batch, count in ((1, 3), (2, 7), (3, 8)):
        select_topic(open_new_set_dialog(driver).form.topic_list, f"This set's conditions, batch {batch} of 3")
        click_deal(driver)
        assert len(driver.board_numbers) == count
    assert summarise_boards(driver) == original_boards


def test_a_board_from_a_file_has_no_seed_beside_added_ones(driver):
    driver.open_text_as_file(build_pbn_game(DEAL))
    generate_set(driver, 1, "more", should_append=True)
    assert driver.workspace.seed == "more"
    driver.press_keys("PgUp")
    assert (driver.deal_string, driver.workspace.seed) == (DEAL, "")


def test_generation_parameters_are_not_reported_as_data_loss(driver):
    generate_set(driver, 2, "a", STRONG_HAND_CONDITIONS)
    driver.export("LIN", "out.lin")
    assert (driver.dialogs, "leaves out" in driver.status_text) == ([], False)


def test_corrupt_generation_parameters_are_ignored(driver):
    generate_set(driver, 2, "club", STRONG_HAND_CONDITIONS)
    driver.press_keys("Ctrl+S")
    driver.open_text_as_file(driver.choose_file("one.pbn").read_text().replace("20+", "21+"))
    assert (driver.board_numbers, driver.workspace.seed) == ([1, 2], "")


def test_last_times_conditions_are_offered_after_a_restart(launch_app):
    driver = launch_app()
    generate_set(driver, 1, "a", STRONG_HAND_CONDITIONS, dealer="East")
    dialog = open_new_set_dialog(launch_app())
    assert (dialog.form.editor.text(), dialog.dealer_combo.currentText()) == ("", "By number")
    select_topic(dialog.form.topic_list, "Last time")
    assert (dialog.form.editor.text(), dialog.dealer_combo.currentText(), dialog.seed_field.text()) == (
        STRONG_HAND_CONDITIONS,
        "East",
        "",
    )


def test_changing_topic_resets_its_dealer_and_seed(driver):
    generate_set(driver, 1, "a", STRONG_HAND_CONDITIONS)
    dialog = open_new_set_dialog(driver)
    for topic, expected in (("This set", ("By number", "a")), ("Overcalls", ("East", "")), ("Any", ("By number", ""))):
        select_topic(dialog.form.topic_list, topic)
        assert (dialog.dealer_combo.currentText(), dialog.seed_field.text()) == expected


def test_a_custom_topic_is_saved_and_deleted(launch_app):
    driver = launch_app()
    dialog = open_new_set_dialog(driver)
    dialog.form.editor.setText("N: 12-14 hcp, balanced; S: 5+ ♥")
    driver.select_option(dialog.dealer_combo, "North")
    driver.click_dialog_button("Keep As")
    driver.dialog.findChild(QLineEdit).setText("Weak NT, 1/2")
    driver.click_dialog_button("Keep")
    driver = launch_app()
    dialog = open_new_set_dialog(driver)
    assert not dialog.delete_topic_button.isEnabled()
    select_topic(dialog.form.topic_list, "Weak NT, 1/2")
    assert (dialog.form.editor.text(), dialog.dealer_combo.currentText()) == (
        "N: 12-14 hcp, balanced; S: 5+ ♥",
        "North",
    )
    driver.click_dialog_button("Forget")
    assert dialog.form.editor.text()
    assert "Weak NT, 1/2" not in list_topic_names(open_new_set_dialog(launch_app()).form.topic_list)


@pytest.mark.parametrize("entry", ["Bridge > New Set", "Bridge > Select Boards"])
def test_the_topics_show_first_and_the_grid_on_request(driver, entry):
    driver.open_text_as_file(build_pbn_game(DEAL))
    driver.trigger_menu(entry)
    form = driver.dialog.form
    topics = form.topic_list
    assert topics.viewport().rect().contains(topics.visualItemRect(topics.item(topics.count() - 1)))
    assert sum(cell.isVisible() for cell in form.cells.values()) == 0
    driver.click(form.show_grid_check_box)
    assert sum(cell.isVisible() for cell in form.cells.values()) == 40


def test_hiding_the_grid_restores_the_dialog_height(driver):
    dialog = open_new_set_dialog(driver)
    height = dialog.height()
    driver.click(dialog.form.show_grid_check_box)
    assert dialog.height() > height
    driver.click(dialog.form.show_grid_check_box)
    assert dialog.height() == height


def test_a_count_an_arrow_key_and_enter_deal_a_topic(driver):
    dialog = open_new_set_dialog(driver)
    driver.focus(dialog.count_spin_box)
    QTest.keyClicks(dialog.count_spin_box, "3")
    driver.focus(dialog.form.topic_list)
    QTest.keyClick(dialog.form.topic_list, Qt.Key.Key_Down)
    assert dialog.form.topic_list.topic.name == "1NT and raises"
    driver.qtbot.waitUntil(dialog.deal_button.isEnabled, timeout=30_000)
    QTest.keyClick(dialog.form.topic_list, Qt.Key.Key_Return)
    driver.wait_until_idle()
    assert [board.dealer for board in driver.workspace.state.boards] == [Seat.NORTH] * 3


@pytest.mark.parametrize("extra_width", [0, 333])
def test_each_theme_has_a_row_that_begins_with_its_name(driver, extra_width):
    dialog = open_new_set_dialog(driver)
    dialog.resize(dialog.width() + extra_width, dialog.height())
    topics = dialog.form.topic_list
    rows = {}
    for item in map(topics.item, range(topics.count())):
        rows.setdefault(topics.visualItemRect(item).top(), []).append(item.text())
    first, second, *_, last = rows.values()
    assert first == ["", "Any deal", "", "", ""]
    assert second == ["1NT", "1NT and raises", "1NT and Stayman", "Stayman with a fit", "1NT and transfers"]
    assert last == ["Slams", "Blackwood", "Gerber", "Slams in a major", "Slams in no-trumps"]


def test_typing_a_topics_first_letters_chooses_it_and_not_its_theme(driver):
    topics = open_new_set_dialog(driver).form.topic_list
    QTest.keyClicks(topics, "ove")
    assert topics.topic.name == "Overcalls"


def test_corrupt_topics_are_ignored(driver):
    store = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "cardtable", "cardtable")
    for key, value in {"topic0000/name": "Lost", "topic0000/conditions": ["a", "b"], "last_topic": 3}.items():
        store.setValue(key, value)
    store.sync()
    assert list_topic_names(open_new_set_dialog(driver).form.topic_list)[:3] == [
        "Any deal",
        "1NT and raises",
        "1NT and Stayman",
    ]


@pytest.mark.parametrize(
    "rest", ["S: 4+ hearts or 4+ spades", "E: quiet; N: not 4333, 55xx", "(N: 5+ hearts; S: 3+ hearts) or (N: 6+ ♠)"]
)
def test_changing_a_cell_preserves_conditions_outside_the_grid(driver, rest):
    form = open_new_set_dialog(driver).form
    form.editor.setText(f"{rest}; W: 3 clubs")
    QTest.keyClicks(form.cells["N", "hcp"].lineEdit(), "12-14")
    assert set(form.conditions) == set(parse_conditions(f"{rest}; W: 3 clubs; N: 12-14 hcp"))


@pytest.mark.parametrize("entry", ["Bridge > New Set", "Bridge > Select Boards"])
def test_a_syntax_error_is_highlighted_and_disables_the_grid(driver, entry):
    driver.open_text_as_file(build_pbn_game(DEAL))
    driver.trigger_menu(entry)
    form = driver.dialog.form
    form.editor.setText("N: 15 hcp, 5 harts; S: balanced")
    assert (get_highlighted_texts(form), form.cells["N", "hcp"].isEnabled()) == (["5 harts"], False)
    form.editor.setText("N: 15 hcp, 5 hearts")
    assert (get_highlighted_texts(form), form.cells["N", "hcp"].isEnabled()) == ([], True)


def test_undo_brings_back_the_text_that_a_topic_replaced(driver):
    form = open_new_set_dialog(driver).form
    QTest.keyClicks(form.editor, "N: 55xx")
    select_topic(form.topic_list, "Weak twos")
    assert (form.topic_list.topic.name, form.cells["N", "hcp"].currentText()) == ("Weak twos", "6-10")
    QTest.keyClick(form.editor, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert (form.editor.text(), form.topic_list.topic) == ("N: 55xx", None)


def test_another_program_skips_the_generation_parameters(driver):
    pbn = pytest.importorskip("endplay.parsers.pbn")
    generate_set(driver, 3, '{ [Deal "N:" ; %', STRONG_HAND_CONDITIONS)
    driver.press_keys("Ctrl+S")
    boards = pbn.loads(driver.choose_file("lesson.pbn").read_text("latin-1"))
    assert [board.deal.to_pbn() for board in boards] == [summary[0] for summary in summarise_boards(driver)]


def test_a_number_typed_into_renumber_replaces_the_one_offered(driver):
    driver.open_text_as_file(build_pbn_game(1) + build_pbn_game(2))
    driver.trigger_menu("Bridge > Renumber")
    QTest.keyClicks(driver.dialog.first_number_spin_box, "13")
    driver.click_dialog_button("Renumber")
    assert driver.board_numbers == [13, 14]


@pytest.mark.parametrize("entry", ["Bridge > New Set", "Bridge > Select Boards"])
def test_a_range_that_looks_like_two_suits_has_a_note_until_it_is_changed(driver, entry):
    driver.open_text_as_file(build_pbn_game(1, DEAL))
    driver.trigger_menu(entry)
    form = driver.dialog.form
    form.editor.setText("N: 5-5 any suit")
    assert form.note_label.isVisible()
    assert "55xx" in form.note_label.text()
    form.editor.setText("N: 55xx")
    assert not form.note_label.isVisible()
