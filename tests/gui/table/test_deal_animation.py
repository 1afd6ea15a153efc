import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from cardtable.gui.table.deal_clip import build_deal_clip
from cardtable.model.seats import Seat
from cardtable.model.viewpoint import build_viewpoint
from cardtable.render.table.geometry import Seating, compute_layout
from cardtable.workspace.preferences import Preferences
from cardtable.workspace.scene import build_scene
from tests.samples import DEAL, DECK, parse_cards, read_single_board

DECK_ORDER = read_single_board(DECK).deck  # West deals


def sample_frames(rule_set, one_at_a_time=False):
    scene = build_scene(build_viewpoint(read_single_board(DECK), Preferences(rule_set).rules), Preferences(rule_set))
    clip = build_deal_clip(
        scene, compute_layout(1280, 720, Seating(scene.hand_size)), 0, len(scene.receivers), one_at_a_time
    )
    frames = [clip.get_frame(time_ms) for time_ms in range(1, int(clip.duration_ms), 7)]
    return clip, [frame for frame in frames if frame.cards_dealt < len(scene.receivers)]


def count_cards_in_flight(frame, final_frame):
    """Return the number of cards that have left the deck and not yet landed."""
    landed_positions = {(pose.x, pose.y, pose.scale) for pose in final_frame.poses}
    dealt_poses = frame.poses[len(frame.poses) - frame.cards_dealt :]
    return sum(1 for pose in dealt_poses if (pose.x, pose.y, pose.scale) not in landed_positions)


@pytest.mark.parametrize("rule_set", ["bridge", "blocks", "five-card"])
@pytest.mark.parametrize(("one_at_a_time", "max_in_flight"), [(False, 3), (True, 1)])
def test_few_cards_fly_at_once(rule_set, one_at_a_time, max_in_flight):
    scene = build_scene(build_viewpoint(read_single_board(DECK), Preferences(rule_set).rules), Preferences(rule_set))
    count = len(scene.receivers)
    all_landed = build_deal_clip(scene, compute_layout(1280, 720, Seating(scene.hand_size)), count, count).get_frame(0)
    clip, frames = sample_frames(rule_set, one_at_a_time)
    assert max(count_cards_in_flight(frame, all_landed) for frame in frames) in range(1, max_in_flight + 1)
    if rule_set != "blocks":
        assert max(count_cards_in_flight(frame, all_landed) for frame in frames if frame.cards_dealt <= 4) == 1
    assert one_at_a_time or 4500 < clip.duration_ms < 5600


@pytest.mark.parametrize(("rule_set", "first_cards"), [("bridge", [1, 2, 3, 4]), ("blocks", [1, 14, 27, 40])])
def test_the_first_round_highlights_each_seat_clockwise_from_the_dealers_left(rule_set, first_cards):
    first_card_by_seat = {}
    for frame in sample_frames(rule_set)[1]:
        if frame.highlighted_seat is not None:
            first_card_by_seat.setdefault(frame.highlighted_seat.full_name, frame.cards_dealt)
    assert list(first_card_by_seat.items()) == list(zip(["North", "East", "South", "West"], first_cards, strict=True))


def test_step_and_step_back(driver):
    driver.paste(DECK)
    driver.press_keys("Esc")
    assert not driver.app.toolbar.buttons["step-back"].isVisible()
    for button in ("step", "step", "step", "step-back"):
        driver.click(button)
    driver.qtbot.waitUntil(lambda: driver.face_up_cards == list(DECK_ORDER[:2]))
    assert driver.status_text == f"Card 2 of 52: {DECK_ORDER[1]} to East"
    driver.press_keys("Ctrl+,", "Ctrl+,", "Ctrl+,", "Ctrl+.")
    driver.qtbot.waitUntil(lambda: driver.face_up_cards == list(DECK_ORDER[:1]))
    driver.press_keys("Esc", "Ctrl+,")
    driver.qtbot.waitUntil(lambda: driver.face_up_cards == list(DECK_ORDER[:51]))


def click_at(driver, dx, dy):
    """Click at (`dx`, `dy`) from the table's centre, in compass diameters."""
    x, y = driver.animator.table_painter.layout.centre
    size = driver.animator.table_painter.layout.compass_diameter
    QTest.mouseClick(driver.table, Qt.MouseButton.LeftButton, pos=QPoint(round(x + dx * size), round(y + dy * size)))


@pytest.mark.parametrize("how", ["click", "Return", "Space"])
def test_the_deck_deals_when_clicked_or_entered(driver, how):
    driver.press_keys("Ctrl+R", "Esc")
    assert driver.table.scene.hint == "Shuffled. Now press Deal, or click the deck"
    if how == "click":
        click_at(driver, 0, 0)
    else:
        driver.press_keys(how)
    assert (driver.animator.is_dealing, driver.table.scene.hint) == (True, "")


def test_a_compass_letter_picks_the_dealer(driver):
    dealers = []
    for offset in [(0.4, 0), (0, 0.4), (-0.4, 0), (0, -0.4), (0.5, 0.5)]:
        click_at(driver, *offset)
        dealers.append(driver.workspace.board.dealer.letter)
    assert (dealers, driver.workspace.state.is_waiting) == (list("ESWNN"), True)


def test_best_cards_can_be_turned_off(driver):
    driver.paste(DEAL)
    assert parse_cards("SA")[0] in {pose.face for pose in driver.animator.frame.poses if pose.glow_opacity}
    driver.trigger_menu("View > Best Cards")
    north = driver.animator.frame.poses[:13]
    assert {pose.glow_opacity for pose in north} == {0}
    assert north[0].y == pytest.approx(north[-1].y)
    assert "best" not in driver.panel.deck_panel.hands_view.toPlainText().lower()


def test_card_numbers_show_on_the_hands(driver):
    driver.paste(DEAL)
    plain = driver.table.grab().toImage()
    driver.trigger_menu("View > Card Numbers")
    assert len(driver.table.scene.seats[Seat.NORTH].faces) == 13
    assert (driver.table.scene.stage.name, driver.table.grab().toImage() != plain) == ("DEALT", True)


def test_no_deck_is_invented_for_short_hands(driver):
    driver.select_option(driver.app.toolbar.rules_combo, "Five")
    assert driver.status_text == "Five-card hands: 5 cards each, aces low"
    driver.paste("N:AKQJT... .AKQJT.. ..AKQJT. ...AKQJT")
    assert (len(driver.animator.frame.poses), driver.find_action("View > The Whole Deck").isEnabled()) == (20, False)


def test_the_escape_hint_is_cleared_after_escape(driver):
    driver.press_keys("Ctrl+K")
    assert "Esc goes back" in driver.status_text
    driver.press_keys("Esc")
    assert driver.status_text == ""


def test_the_narrowest_toolbar_hides_only_open_and_a_wider_one_restores_it(driver):
    driver.window.resize(driver.window.minimumSize())
    driver.qtbot.wait(20)
    assert all(driver.app.toolbar.buttons[name].isVisible() for name in ("shuffle", "deal", "step", "export", "panel"))
    assert not driver.app.toolbar.buttons["open"].isVisible()
    driver.window.resize(1100, 600)
    driver.qtbot.waitUntil(driver.app.toolbar.buttons["open"].isVisible)
    driver.click("open")
    assert driver.dialog.windowTitle() == "Open"
