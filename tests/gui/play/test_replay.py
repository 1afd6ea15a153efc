import pytest
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cardtable.analysis import solver
from cardtable.analysis.solver.process import SolverProcess
from cardtable.model.board import Board
from cardtable.model.cards import CARD_BY_CODE, NEW_DECK
from cardtable.model.seats import Seat
from cardtable.render.table.painter import TablePainter
from tests.games import DOUBLED_AND_DOWN as GAME
from tests.games import NO_TRUMPS_WITH_AN_OVERTRICK as OTHER_GAME
from tests.samples import (
    DEAL,
    build_pbn_game,
    export_to_bytes,
    needs_solver,
    parse_cards,
    read_boards,
    read_single_board,
)

CALL_COUNT = len(GAME.calls.split())
PLAYED_CARDS = [CARD_BY_CODE[code] for trick in GAME.tricks for code in trick.split()]


def format_game_pbn(game, number):
    record = game.game.with_derived_fields(game.hands)
    board = Board(fixed_hands=game.hands, dealer=game.dealer, number=number, vulnerable=game.vulnerable, record=record)
    return export_to_bytes([board], "pbn").decode().replace("\r", "")


GAME_PBN = (
    format_game_pbn(GAME, 2)
    .replace("1S", "1S =1= {A quiet start}", 1)
    .replace("[Play", '[Note "1:four spades"]\n[Play')
)


@pytest.fixture
def replay_driver(driver):
    driver.set_speed("none")
    driver.open_text_as_file(GAME_PBN + "\n" + format_game_pbn(OTHER_GAME, 3))
    driver.press_keys("Ctrl+L")
    return driver


def get_face_up_cards(driver):
    """Return the cards painted face up: those in the hands, and those in the trick in playing order."""
    hand_rects = [QRectF(*rect) for rect in driver.animator.table_painter.layout.hand_rects]
    poses = [pose for pose in driver.animator.frame.poses if pose.face]
    cards_in_hands = {
        pose.face for pose in poses if any(hand_rect.contains(pose.x, pose.y) for hand_rect in hand_rects)
    }
    played_cards = [card for trick, _ in driver.table.scene.play.tricks for card in trick.cards]
    return cards_in_hands, sorted(
        (pose.face for pose in poses if pose.face not in cards_in_hands), key=played_cards.index
    )


def click_card(driver, code):
    QTest.mouseClick(driver.table, Qt.MouseButton.LeftButton, pos=driver.get_card_point(CARD_BY_CODE[code]))


def click_toolbar_button(driver, name):
    driver.click(driver.app.play_toolbar.buttons[name])


def measure_stale_pixels(driver):
    """Return the largest pixel difference between the screen and a full repaint of the table."""
    table = driver.table
    QApplication.processEvents()
    reference_image = QImage(table.size(), QImage.Format.Format_RGB32)
    with QPainter(reference_image) as painter:
        table_painter = TablePainter(table.scene, table.size(), 1.0, system_font_px=table.fontInfo().pixelSize())
        table_painter.paint(painter, driver.animator.frame)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
        on_screen = driver.window.screen().grabWindow(driver.window.winId())
        painter.drawPixmap(0, 0, on_screen.copy(QRect(table.mapTo(driver.window, QPoint()), table.size())))
    return max(bytes(reference_image.constBits())[1::4])


@pytest.mark.parametrize("speed", ["none", "fast"])
def test_a_step_leaves_no_stale_pixels(replay_driver, speed):
    replay_driver.press_keys(*["Right"] * (CALL_COUNT - 1))
    replay_driver.set_speed(speed)
    for keys in [*["Right"] * 6, "Tab", "Right", "Left", "Left", "Left"]:
        replay_driver.press_keys(keys)
        replay_driver.qtbot.waitUntil(lambda: not replay_driver.animator.is_playing)
        assert measure_stale_pixels(replay_driver) < 16 or keys == "Tab"  # Tab highlights a card


def test_a_whole_game_forwards_and_back(replay_driver):
    driver = replay_driver
    for call in range(CALL_COUNT):
        scene = driver.table.scene
        assert (len(scene.auction.calls), scene.outcome, scene.play.turn) == (
            call,
            ("", ""),
            GAME.dealer.offset_by(call),
        )
        assert scene.comments == ("1♠: four spades\nA quiet start" if call == 4 else "")
        driver.press_keys("Right")
    assert (driver.table.scene.outcome[0], driver.table.scene.play.turn_text) == ("4♠X by North", "East to lead")
    for count in range(1, 53):
        assert "Down" not in driver.table.scene.comments
        driver.press_keys("Right")
        assert get_face_up_cards(driver) == (set(PLAYED_CARDS[count:]), PLAYED_CARDS[(count - 1) // 4 * 4 : count])
        assert len(driver.animator.frame.poses) == 52
    assert [winner for _, winner in driver.table.scene.play.tricks] == GAME.winning_seats
    assert driver.table.scene.comments == "Down 1, 9 tricks. EW 200."
    for count in reversed(range(52)):
        driver.press_keys("Left")
        assert get_face_up_cards(driver)[0] == set(PLAYED_CARDS[count:])
    assert (driver.title, driver.workspace.undo_name) == ("deals.pbn", "Open")


def test_the_keys_and_the_slider_skip(replay_driver):
    steps = []
    for key in ("Down", "Down", "Right", "Down", "Up", "Up", "Up", "End", "Up", "Home"):
        replay_driver.press_keys(key)
        steps.append(replay_driver.workspace.replay.step)
    assert steps == [14, 18, 19, 22, 18, 14, 0, 66, 62, 0]
    slider = replay_driver.app.play_toolbar.slider
    QTest.mouseClick(slider, Qt.MouseButton.LeftButton, pos=QPoint(slider.get_step_x(30), slider.height() // 2))
    assert replay_driver.workspace.replay.step == 30


def test_no_key_or_card_is_lost_during_an_animation(replay_driver):
    replay_driver.set_speed("slow")
    replay_driver.press_keys("Down")
    for key in ["Right"] * 11 + ["Left"] * 2:
        replay_driver.press_keys(key)
        replay_driver.qtbot.wait(15)
        assert replay_driver.animator.is_playing
        assert {pose.card for pose in replay_driver.animator.frame.poses} == set(NEW_DECK)
    replay_driver.press_keys("Esc")
    assert get_face_up_cards(replay_driver) == (set(PLAYED_CARDS[9:]), PLAYED_CARDS[8:9])
    replay_driver.press_keys("Esc")
    assert (
        replay_driver.workspace.replay,
        len(replay_driver.face_up_cards),
        replay_driver.app.play_toolbar.slider.isVisible(),
    ) == (None, 52, False)


def test_autoplay_runs_until_the_user_steps(replay_driver, monkeypatch):
    monkeypatch.setattr("cardtable.gui.play.commands._AUTOPLAY_INTERVAL_MS", 5)
    click_toolbar_button(replay_driver, "run")
    replay_driver.qtbot.waitUntil(lambda: replay_driver.workspace.replay.step >= 3)
    replay_driver.press_keys("Home")
    replay_driver.qtbot.wait(40)
    assert (replay_driver.workspace.replay.step, replay_driver.app.play_commands.is_autoplaying) == (0, False)


def test_hidden_hands_stay_hidden_and_dummy_comes_down_after_the_lead(replay_driver):
    driver = replay_driver
    driver.press_keys("Ctrl+2", "Ctrl+3", "Ctrl+4")
    north, _, dummy, _ = map(set, GAME.hands)
    driver.press_keys("Down")
    assert (set(driver.face_up_cards), driver.table.scene.play.legal_cards) == (north, ())
    for count in range(1, 52):
        driver.press_keys("Right")
        assert get_face_up_cards(driver)[0] == (north | dummy) - set(PLAYED_CARDS[:count])
        assert {pose.card for pose in driver.animator.frame.poses} - {None} == north | dummy | set(PLAYED_CARDS[:count])
    driver.press_keys("PgDown")
    assert (driver.workspace.replay.step, set(driver.face_up_cards)) == (0, set(OTHER_GAME.hands[Seat.NORTH]))


def test_a_custom_line_and_return_to_the_record(replay_driver):
    driver = replay_driver
    driver.press_keys("Down", "Right")
    assert {pose.face for pose in driver.animator.frame.poses if pose.dim_opacity} == set(
        parse_cards("SJ ST S8 S4 HA HK H5 CQ C7 C4")
    )
    click_card(driver, "HA")
    assert driver.notice_text == "You must follow suit: play a diamond"
    click_card(driver, "DK")
    assert driver.notice_text == "It is South's turn"
    click_card(driver, "DA")
    assert not driver.app.play_toolbar.buttons["record"].isVisible()
    click_card(driver, "D8")
    driver.press_keys("Tab", "Tab", "Tab", "Shift+Backtab", "Return")
    assert get_face_up_cards(driver)[1] == list(parse_cards("DQ DA D8 D6"))
    driver.press_keys("Ctrl+C")
    assert driver.clipboard_text.splitlines()[2] == "N: C2 C5 C9 D4 DK S2 S7 SQ SK SA H3 H8"
    assert driver.title == "deals.pbn"
    click_toolbar_button(driver, "record")
    driver.press_keys("Right", "Right")
    assert get_face_up_cards(driver)[1] == PLAYED_CARDS[:4]


def test_a_kept_line_is_the_boards_play_until_it_is_undone(replay_driver):
    driver = replay_driver
    driver.press_keys("Down")
    for code in ("HQ", "HA"):
        click_card(driver, code)
    click_toolbar_button(driver, "keep")
    assert driver.status_text == "Kept this line. Dropped the result, which no longer fits"
    assert (get_face_up_cards(driver)[1], driver.app.play_toolbar.buttons["keep"].isVisible()) == (
        list(parse_cards("HQ HA")),
        False,
    )
    driver.press_keys("Ctrl+S")
    game = read_boards((driver.directory / "deals.pbn").read_bytes())[0][0].game
    assert ([annotated_card.card.code for annotated_card in game.play.cards], game.result) == (["HQ", "HA"], None)
    assert len(game.auction.calls) == CALL_COUNT
    driver.press_keys("Ctrl+Z", "End")
    assert driver.table.scene.comments == "Down 1, 9 tricks. EW 200."


CONTRACT_TAGS = '[Declarer "E"]\n[Contract "2S"]\n'


def build_played_pbn(cards_played, result=""):
    return build_pbn_game(1, extra_tags=f'{CONTRACT_TAGS}[Result "{result}"]\n[Play "S"]\n{cards_played}\n*')


ONE_TRICK_PBN = build_pbn_game(1, "N:A... K... Q... .2..", '[Declarer "S"]\n[Contract "H"]\n[Play "W"]\nH2 SA SK SQ')
PBN_BY_END_MESSAGE = {
    "Passed out: nobody plays.": build_pbn_game(1, extra_tags='[Auction "N"]\nAP'),
    "The rest is claimed. Made +1, 9 tricks. EW 140.": build_played_pbn("DQ D4 D3 DA", result=9),
    "The record stops here. Click a card to play on.": build_played_pbn("DQ D4 - -"),
    "West revokes: the ♣2 does not follow suit.": build_played_pbn("DQ C2 - -"),
    "West play the ♦A without holding it": build_played_pbn("DQ DA - -"),
    "South's side takes 0 of 1 trick.": ONE_TRICK_PBN,
}


@pytest.mark.parametrize(("statement", "text"), PBN_BY_END_MESSAGE.items(), ids=range(len(PBN_BY_END_MESSAGE)))
def test_each_kind_of_end_is_stated(driver, text, statement):
    driver.paste(text)
    driver.press_keys("Ctrl+L", "End")
    assert statement in driver.table.scene.comments


def test_a_fresh_shuffle_is_played_in_a_chosen_contract(driver):
    driver.set_speed("none")
    driver.select_option(driver.app.toolbar.rules_combo, "Five")
    driver.press_keys("Ctrl+R", "Ctrl+L")
    assert "Bid and Play" not in driver.dialog_button_labels  # five cards each cannot be bid
    driver.click_dialog_button("Choose a Contract")
    driver.select_option(driver.dialog.declarer_combo, "West")
    driver.click_dialog_button("Play")
    assert driver.table.scene.play.turn_text == "North to lead"
    for _ in range(20):
        driver.press_keys("Tab", "Return")
    assert "of 5 tricks" in driver.table.scene.comments
    driver.press_keys("Ctrl+R")
    assert (driver.workspace.replay, driver.find_action("Play").isVisible()) == (None, False)


def test_arrows_step_in_full_screen_and_cards_do_not_swap(replay_driver):
    replay_driver.press_keys("F11")
    replay_driver.qtbot.waitUntil(replay_driver.window.isFullScreen)
    replay_driver.press_keys("Right", "Right")
    replay_driver.drag_card(*parse_cards("SA H2"))
    assert (
        replay_driver.workspace.replay.step,
        replay_driver.workspace.board.number,
        replay_driver.workspace.undo_name,
    ) == (
        2,
        2,
        "Open",
    )
    replay_driver.press_keys("Esc")
    assert (replay_driver.workspace.replay, replay_driver.window.isFullScreen()) == (None, True)


def test_without_the_solver_one_line_says_how_to_get_it(replay_driver, monkeypatch):
    monkeypatch.setattr(solver, "is_installed", lambda: False)
    click_toolbar_button(replay_driver, "values")
    assert (
        "install Card Table again" in replay_driver.status_text,
        replay_driver.app.play_toolbar.buttons["values"].isChecked(),
    ) == (
        True,
        False,
    )


# South needs the finesse for both tricks.
ENDING_TAGS = '[Declarer "S"]\n[Contract "NT"]\n[Play "S"]\n'
FINESSE_PBN = build_pbn_game(1, "N:.AQ.. .43.. .65.. .KJ..", ENDING_TAGS + "H5 HJ HA H3\nH6 HK HQ H4")


def wait_until(driver, condition):
    driver.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


@needs_solver
def test_values_and_the_review_name_the_card_that_cost_a_trick(driver):
    driver.paste(FINESSE_PBN)
    driver.press_keys("Ctrl+L", "Right", "Right", "Ctrl+H")
    wait_until(driver, lambda: driver.table.scene.play.values)
    assert driver.table.scene.play.values == {CARD_BY_CODE["HA"]: ("1", False), CARD_BY_CODE["HQ"]: ("2", True)}
    driver.press_keys("Right", "Ctrl+J")
    assert CARD_BY_CODE["HQ"] not in driver.table.scene.play.values
    wait_until(driver, lambda: driver.workspace.review and driver.workspace.review.is_judged)
    sentence = driver.workspace.review.play_errors[0].labelled_description
    assert "Trick 1: North's ♥A " in sentence
    assert (driver.app.play_toolbar.slider.error_steps, driver.table.scene.comments) == ([3], f"{sentence}.")
    assert driver.panel.tricks_played_panel.review_list.item(0).text() == sentence
    driver.press_keys("Ctrl+4")
    assert (
        driver.app.play_toolbar.slider.error_steps,
        driver.table.scene.comments,
        driver.table.scene.play.values,
    ) == ([], "", {})
    assert driver.panel.tricks_played_panel.review_list.count() == 0


@needs_solver
@pytest.mark.parametrize(
    ("third", "verdict"), [("HQ", "2 tricks, which is the most"), ("HA", "1 trick. Best play takes 2.")]
)
def test_practice_against_the_solver(driver, third, verdict):
    driver.set_speed("none")
    driver.paste(FINESSE_PBN)
    driver.press_keys("Ctrl+L")
    driver.trigger_menu("Play > Practise As > The Computer Sees All")
    driver.trigger_menu("Play > Practise As > Declarer")
    assert set(driver.face_up_cards) == set(parse_cards("H6 H5"))
    click_card(driver, "H5")
    wait_until(driver, lambda: driver.table.scene.play.legal_cards)
    assert get_face_up_cards(driver) == (set(parse_cards("HA HQ H6")), list(parse_cards("H5 HJ")))
    click_card(driver, third)
    for _ in range(2):
        wait_until(driver, lambda: driver.table.scene.play.legal_cards)
        driver.press_keys("Return")
    wait_until(driver, lambda: driver.workspace.replay.is_played_out)
    assert verdict in driver.table.scene.comments


@needs_solver
def test_practice_continues_when_the_solver_crashes_during_a_request(driver, monkeypatch):
    original_method = SolverProcess.send
    crashes = []

    def kill_twice(process, request):
        if len(crashes) < 2:
            crashes.append(request)
            process.child.kill()
        original_method(process, request)

    monkeypatch.setattr(SolverProcess, "send", kill_twice)
    monkeypatch.setattr("cardtable.gui.play.solver_requests._RETRY_MS", 1)
    driver.paste(FINESSE_PBN)
    driver.press_keys("Ctrl+L")
    driver.trigger_menu("Play > Practise As > Leader's Partner")
    wait_until(driver, lambda: driver.workspace.replay.played_card_count == 3)
    assert len(crashes) == 2


@needs_solver
def test_pars_contract_is_offered(driver):
    driver.paste(build_pbn_game(1, "N:AKQJ.AKQ.AKQ.AKQ 5432.432.432.432 876.8765.765.765 T9.JT9.JT98.JT98"))
    driver.press_keys("Ctrl+L")
    driver.click_dialog_button("Choose a Contract")
    wait_until(driver, lambda: "Par is 7NT" in driver.dialog.message_label.text())
    driver.click_dialog_button("Play")
    assert driver.table.scene.outcome[0].startswith("7NT by")
    assert read_single_board(DEAL).game == driver.workspace.board.game


def test_the_hands_as_text_follow_the_play_once_their_tab_is_shown(replay_driver):
    replay_driver.press_keys("Down", "Down")
    replay_driver.panel.tabs.setCurrentWidget(replay_driver.panel.deck_panel)
    assert "N: C2 C5 C9 D6 DK S2 S7 SQ SK SA H3 H8\n" in replay_driver.panel.deck_panel.hands_view.toPlainText()


def read_trick_rows(driver):
    """Return the grid's rows, West to South, with _ before a lead and * after a winner."""
    grid = driver.panel.tricks_played_panel.grid

    def format_cell(item):
        if item is None:
            return "."
        return ("_" if item.font().underline() else "") + item.text() + ("*" if item.font().bold() else "")

    return [" ".join(format_cell(grid.item(row, column)) for column in range(4)) for row in range(grid.rowCount())]


def test_the_list_of_tricks_follows_each_step_forwards_and_back(replay_driver):
    driver = replay_driver
    driver.press_keys("Down", "Down", "Down")
    assert read_trick_rows(driver) == ["♦2 ♦4 _♦Q ♦A*", "♠3 ♠2 ♠5 _♠J*"]
    driver.press_keys("Left", "Left")
    assert read_trick_rows(driver) == ["♦2 ♦4 _♦Q ♦A*", "♠3 . . _♠J"]
    driver.press_keys("Left", "Left", "Left")
    assert read_trick_rows(driver) == ["♦2 . _♦Q ♦A"]


def test_the_list_of_tricks_takes_four_colours_at_once(replay_driver):
    replay_driver.press_keys("Down", "Down")
    replay_driver.toggle_four_colours()
    assert replay_driver.panel.tricks_played_panel.grid.item(0, 0).foreground().color().name() == "#1553d6"
