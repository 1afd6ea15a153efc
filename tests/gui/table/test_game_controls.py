"""The bidding box, the meanings, the hint, the last trick and the score card, on the real table widget."""

from itertools import permutations

import pytest
from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPolygonF, QTextDocumentFragment
from PySide6.QtTest import QTest

from cardtable.gui.table.view import TableView
from cardtable.model.board import Board
from cardtable.model.calls import CALL_BY_NAME, DOUBLE, PASS, Bid
from cardtable.model.seats import Seat
from cardtable.model.shuffling import SeededRandom
from cardtable.model.viewpoint import build_viewpoint
from cardtable.render.table.frames import compute_tally_line_rect
from cardtable.render.table.game_auction import compute_auction_layout
from cardtable.render.table.geometry import INDEX_DEPTH, INDEX_STRIP
from cardtable.workspace.preferences import Preferences
from cardtable.workspace.scene import MatchSummary, Motion, Outcome, build_scene
from tests.gui.table.game_scenes import SCORE_CARD, build_bidding_scene, build_finished_scene, build_play_scene

DEALT_SCENE = build_scene(
    build_viewpoint(Board(SeededRandom("felt").shuffle_cards()), Preferences().rules), Preferences()
)
SIZES = [(480, 380), (760, 340), (600, 460), (900, 460), (1900, 940), (3800, 2000)]
Key = Qt.Key


@pytest.fixture
def table(qtbot):
    table = TableView(DEALT_SCENE)
    qtbot.addWidget(table)
    table.resize(900, 560)
    table.show()
    table.activateWindow()
    table.setFocus()
    qtbot.waitUntil(table.hasFocus)
    table.asked = []
    for signal in (table.call_selected, table.card_selected, table.action_requested):
        signal.connect(table.asked.append)
    table.last_trick_requested.connect(lambda: table.asked.append("last trick"))
    return table


def show_scene(table, scene):
    table.show_scene(scene, Motion.MOVE, 0)
    return table.game_controls


def press_keys(table, *keys):
    for key in keys:
        (QTest.keyClicks if isinstance(key, str) else QTest.keyClick)(table, key)


def move_mouse_to(table, point):
    QTest.mouseMove(table.windowHandle(), point)


def get_meaning_lines(table):
    popup = table.game_controls.meaning_popup
    return QTextDocumentFragment.fromHtml(popup.text()).toPlainText().splitlines() if popup.isVisible() else []


def find_covered_cards(table, widgets):
    frame = table.animator.frame
    index_polygon = QPolygonF(QRectF(0, 0, INDEX_STRIP * frame.card_width, INDEX_DEPTH * frame.card_width))
    areas = [QPolygonF(QRectF(widget.geometry())) for widget in widgets]
    face_up_poses = [pose for pose in frame.poses if pose.face]
    return [
        pose.face
        for pose in face_up_poses
        if any(map(pose.to_table_transform(frame.card_width).map(index_polygon).intersects, areas))
    ]


def test_the_box_offers_only_the_legal_calls(table):
    bidding_box = show_scene(table, build_bidding_scene(DEALT_SCENE, "P 7H")).bidding_box
    offered = [button.accessibleName() for button in bidding_box.buttons.values() if button.isVisible()]
    assert offered == ["pass", "double", "7 spades", "7 no trumps"]


def test_the_bidding_box_is_hidden_on_another_players_turn(table):
    assert not show_scene(table, build_bidding_scene(DEALT_SCENE, "1H")).bidding_box.isVisible()


def test_one_click_makes_a_call(table):
    bidding_box = show_scene(table, build_bidding_scene(DEALT_SCENE)).bidding_box
    QTest.mouseClick(bidding_box.buttons[CALL_BY_NAME["2H"]], Qt.MouseButton.LeftButton)
    QTest.mouseClick(bidding_box.auto_bid_button, Qt.MouseButton.LeftButton)
    assert table.asked == [CALL_BY_NAME["2H"], "bid for me"]
    assert isinstance(table.asked[0], Bid)


@pytest.mark.parametrize(
    ("calls", "keys", "made"),
    [
        ("1H 1S", ["1n"], "1NT"),
        ("1H 1S", ["1NT"], "1NT"),
        ("1H 1S", ["2d"], "2D"),
        ("1H 1S", ["pass"], "P"),
        ("1H 1S", ["x"], "X"),
        ("1H X", ["xx"], "XX"),
        ("1H 1S", ["2c", Key.Key_Backspace, "h"], "2H"),
        ("1H 1S", ["1c", "2c"], "2C"),
        ("1H 1S", [Key.Key_Tab] * 3, "1NT"),
        ("1H 1S", [Key.Key_Backtab], "7NT"),
        ("1H 1S", ["2h", Key.Key_Right, Key.Key_Down], "3S"),
    ],
)
def test_enter_makes_the_call_that_the_keys_chose(table, calls, keys, made):
    show_scene(table, build_bidding_scene(DEALT_SCENE, calls))
    press_keys(table, *keys, Key.Key_Return)
    assert table.asked == [CALL_BY_NAME[made]]


@pytest.mark.parametrize(
    ("typed_text", "expected_lines"),
    [
        ("", []),
        ("2", ["2…", "Now type C, D, H, S or N."]),
        ("1d", ["1♦ is not legal", "A bid must be higher than 1♠."]),
        ("xx", ["XX is not legal", "You can redouble only when an opponent has just doubled."]),
        ("12q", ["2Q is not a call", "Type a call such as 1N, 2C, P, X or XX. Backspace mends it."]),
    ],
)
def test_an_illegal_call_is_explained_and_not_made(table, typed_text, expected_lines):
    show_scene(table, build_bidding_scene(DEALT_SCENE))
    press_keys(table, typed_text, Key.Key_Return)
    assert get_meaning_lines(table) == expected_lines
    assert table.asked == []


@pytest.mark.parametrize("is_held", [False, True])
def test_with_nothing_typed_only_a_fresh_backspace_is_left_to_the_window(table, is_held):
    bidding_box = show_scene(table, build_bidding_scene(DEALT_SCENE)).bidding_box
    key = QKeyEvent(QEvent.Type.ShortcutOverride, Key.Key_Backspace, Qt.KeyboardModifier.NoModifier, "", is_held)
    assert bidding_box.can_handle_key(key) is is_held


def test_a_typed_call_says_what_it_would_show_as_plain_text(table):
    show_scene(table, build_bidding_scene(DEALT_SCENE))
    press_keys(table, "2c")
    assert get_meaning_lines(table) == ["2♣ · Enter makes it", "Shows <2C>"]


def test_pointing_at_a_call_in_the_box_says_what_it_would_show(table):
    button = show_scene(table, build_bidding_scene(DEALT_SCENE)).bidding_box.buttons[DOUBLE]
    move_mouse_to(table, button.mapTo(table, button.rect().center()))
    assert get_meaning_lines(table) == ["X", "Shows <X>"]
    move_mouse_to(table, QPoint(5, 5))
    assert get_meaning_lines(table) == []


@pytest.mark.parametrize(
    ("scene", "heading"),
    [(build_bidding_scene(DEALT_SCENE), "East: 1♠"), (build_play_scene(DEALT_SCENE), "East: Pass")],
)
def test_pointing_at_a_call_in_the_auction_says_what_it_showed(table, scene, heading):
    show_scene(table, scene)
    grid = compute_auction_layout(scene, table.animator.table_painter.layout)
    under_east = grid.headings[2].center().toPoint() + QPoint(0, round(grid.headings[2].height()))
    move_mouse_to(table, under_east)
    assert get_meaning_lines(table) == [heading, "Meaning of call 2"]


def test_the_meaning_follows_the_pointer_from_the_auction_to_the_bidding_box(table):
    button = show_scene(table, build_bidding_scene(DEALT_SCENE)).bidding_box.buttons[DOUBLE]
    move_mouse_to(
        table, compute_auction_layout(table.scene, table.animator.table_painter.layout).cells[0].center().toPoint()
    )
    move_mouse_to(table, button.mapTo(table, button.rect().center()))
    assert get_meaning_lines(table) == ["X", "Shows <X>"]


def test_a_long_auction_keeps_its_latest_calls_in_view(table):
    calls = " ".join(f"{level}{strain} P P" for level in "1234" for strain in "CDHSN")
    show_scene(table, build_bidding_scene(DEALT_SCENE, calls))
    grid = compute_auction_layout(table.scene, table.animator.table_painter.layout)
    assert {56, 57, 58, 59, 60} <= set(grid.cells)
    assert all(map(grid.panel.contains, grid.cells.values()))


def test_enter_makes_the_hinted_call(table):
    show_scene(table, build_bidding_scene(DEALT_SCENE))
    press_keys(table, "7n")
    show_scene(table, build_bidding_scene(DEALT_SCENE, hinted_move=PASS))
    press_keys(table, Key.Key_Return)
    assert table.asked == [PASS]


def test_enter_plays_the_hinted_card_though_another_was_chosen_before(table):
    card = DEALT_SCENE.seats[Seat.SOUTH].faces[3]
    show_scene(table, build_play_scene(DEALT_SCENE))
    press_keys(table, Key.Key_Tab)
    show_scene(table, build_play_scene(DEALT_SCENE, hinted_move=card))
    assert [pose.face for pose in table.animator.frame.poses if pose.glow_opacity] == [card]
    press_keys(table, Key.Key_Return)
    assert table.asked == [card]


def test_a_click_on_the_tricks_asks_for_the_last(table):
    show_scene(table, build_play_scene(DEALT_SCENE))
    piles = QRectF(*compute_tally_line_rect(table.animator.table_painter.layout, 2)).center().toPoint()
    QTest.mouseClick(table, Qt.MouseButton.LeftButton, pos=piles)
    assert table.asked == ["last trick"]


def test_the_last_trick_is_shown_beside_the_one_being_played(table):
    show_scene(table, build_play_scene(DEALT_SCENE))
    before = {pose.face for pose in table.animator.frame.poses}
    show_scene(table, build_play_scene(DEALT_SCENE, is_last_trick_visible=True))
    assert {pose.face for pose in table.animator.frame.poses} == before | {seat.faces[0] for seat in DEALT_SCENE.seats}


def test_the_score_cards_buttons_answer_to_clicks_and_never_to_enter(table):
    buttons = show_scene(table, build_finished_scene(DEALT_SCENE)).score_card.buttons.values()
    for widget in (table, *buttons):
        press_keys(widget, Key.Key_Return, Key.Key_Enter)
    for button in buttons:
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    assert table.asked == ["next hand", "again", "review", "add to set"]


def test_tab_reaches_next_hand_and_the_table_has_the_keys_again_afterwards(table):
    card = show_scene(table, build_finished_scene(DEALT_SCENE)).score_card
    assert SCORE_CARD.summary_lines[0] in card.popup.accessibleName()
    press_keys(table, Key.Key_Tab)
    assert card.buttons["next hand"].hasFocus()
    show_scene(table, build_bidding_scene(DEALT_SCENE))
    assert table.hasFocus()


def show_score_card(table, **fields):
    scene = build_finished_scene(DEALT_SCENE)
    return show_scene(
        table, scene._replace(play=scene.play._replace(score_card=SCORE_CARD._replace(**fields)))
    ).score_card


def test_each_outcome_has_its_own_icon(table):
    icon_masks = set()
    for outcome in Outcome:
        banner = show_score_card(table, outcome=outcome).banner
        height = banner.height()
        icon = banner.grab().toImage().copy(height // 6, height // 6, height * 2 // 3, height * 2 // 3)
        icon.convertTo(QImage.Format.Format_Grayscale8)
        background = icon.pixelColor(0, 0).lightness()
        points = [(x, y) for x in range(icon.width()) for y in range(icon.height())]
        icon_masks.add(
            frozenset(point for point in points if abs(icon.pixelColor(*point).lightness() - background) > 90)
        )
    assert all(first - second for first, second in permutations(icon_masks, 2))
    assert len(icon_masks) == 3


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("hand_count", [4, 16])
def test_a_finished_match_lists_every_hand_and_fits_the_table(table, size, hand_count):
    table.resize(*size)
    rows = tuple((f"#{number}", "3NTX by South, made +1", "+12") for number in range(1, hand_count + 1))
    summary = MatchSummary(Outcome.WIN, "You won the match", rows, "IMPs: you 20, the computer 3")
    card = show_score_card(table, outcome=Outcome.LOSS, match_summary=summary, next_label="New match")
    text = QTextDocumentFragment.fromHtml(card.popup.text()).toPlainText()
    assert sorted(word for word in text.split() if word.startswith("#")) == sorted(row[0] for row in rows)
    assert summary.total in text
    assert (card.banner.headline, card.banner.outcome) == ("You won the match", Outcome.WIN)
    assert card.popup.accessibleName().startswith("You won the match. IMPs: you 20, the computer 3")
    assert card.buttons["next hand"].text() == "New match"
    assert all(table.rect().contains(part.geometry()) for part in (card.banner, card.popup, *card.buttons.values()))
    assert card.backdrop.isVisible()
    assert not show_score_card(table).backdrop.isVisible()


def test_a_summary_line_is_not_split_at_a_full_stop(table):
    card = show_score_card(table, summary_lines=("Hand no. 3 won", "Total +5"))
    lines = QTextDocumentFragment.fromHtml(card.popup.text()).toPlainText().splitlines()
    assert lines[-2:] == ["Hand no. 3 won", "Total +5"]


def test_summary_lines_move_to_the_free_corner_of_a_small_table(table):
    table.resize(760, 380)
    lines = tuple(f"Summary line {number}" for number in range(5))
    card = show_score_card(table, summary_lines=lines)
    assert card.overflow_popup.isVisible()
    assert tuple(QTextDocumentFragment.fromHtml(card.overflow_popup.text()).toPlainText().splitlines()) == lines
    assert "Summary line" not in card.popup.text()
    table.resize(1900, 940)
    assert not card.overflow_popup.isVisible()


def test_nothing_of_a_game_stays_after_it(table):
    controls = show_scene(table, build_bidding_scene(DEALT_SCENE, hinted_move=PASS))
    show_scene(table, DEALT_SCENE)
    assert not controls.bidding_box.isVisible()
    assert get_meaning_lines(table) == []


@pytest.mark.parametrize("size", SIZES)
def test_the_box_and_the_score_card_cover_no_index(table, size):
    table.resize(*size)
    controls = show_scene(table, build_bidding_scene(DEALT_SCENE, hinted_move=PASS))
    assert find_covered_cards(table, [controls.bidding_box, controls.meaning_popup]) == []
    assert table.rect().contains(controls.bidding_box.geometry())
    card = show_scene(table, build_finished_scene(DEALT_SCENE)).score_card
    assert find_covered_cards(table, [card.banner, card.popup, *card.buttons.values()]) == []


@pytest.mark.parametrize("size", [(513, 383), *SIZES])  # the first is a 760×480 window with the side panel open
def test_the_box_covers_no_seat_label(table, size):
    table.resize(*size)
    box_rect = QRectF(show_scene(table, build_bidding_scene(DEALT_SCENE)).bidding_box.geometry())
    label_rects = table.animator.table_painter.layout.label_rects
    assert [rect for rect in label_rects if box_rect.intersects(QRectF(*rect))] == []


@pytest.mark.parametrize("size", SIZES)
def test_a_long_meaning_covers_no_seat_label(table, size):
    table.resize(*size)
    scene = build_bidding_scene(DEALT_SCENE)
    text = "Takeout double: 12 or more points, short in hearts and spades, and support for both the unbid suits"
    popup = show_scene(table, scene._replace(play=scene.play._replace(call_options={PASS: text}))).meaning_popup
    press_keys(table, "p")
    assert get_meaning_lines(table)[1] == text
    assert not any(
        QRectF(*label_rect).intersects(popup.geometry())
        for label_rect in table.animator.table_painter.layout.label_rects
    )


def test_no_seat_moves_from_the_first_call_to_the_score(table):
    geometries = set()
    for scene in (
        build_bidding_scene(DEALT_SCENE),
        build_play_scene(DEALT_SCENE, "SN"),
        build_play_scene(DEALT_SCENE, "SW"),
        build_finished_scene(DEALT_SCENE),
    ):
        show_scene(table, scene)
        layout = table.animator.table_painter.layout
        geometries.add((layout.card_width, layout.label_rects, layout.hand_rects[Seat.SOUTH]))
    assert len(geometries) == 1


def test_the_box_has_the_arrows_and_backspace_in_the_window(driver):
    driver.window.resize(760, 480)  # the box then has one row per strain
    driver.workspace.computer_game.start_new_hand("felt")
    driver.qtbot.waitUntil(lambda: bool(driver.table.scene.play.call_options), timeout=30_000)
    driver.press_keys("7", "C", "Backspace", "D", "Down", "Return")
    assert driver.table.scene.auction.calls[2].call == CALL_BY_NAME["7H"]
