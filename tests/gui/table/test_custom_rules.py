from dataclasses import replace

from PySide6.QtTest import QTest

from cardtable.gui.main_window.settings import Settings
from cardtable.model.rules import BRIDGE, FIVE_CARD, RULE_SETS
from tests.cli.test_custom_rules import SEVEN_ACES_HIGH
from tests.formats.test_exercises import FIVE_CARD_OUTPUT


def choose_seven_aces_high(driver):
    driver.select_option(driver.app.toolbar.rules_combo, "Custom")
    dialog = driver.dialog
    driver.select_option(dialog.rule_set_combo, "Five-card")
    dialog.hand_size_spin_box.selectAll()
    QTest.keyClicks(dialog.hand_size_spin_box, "7")
    driver.select_option(dialog.aces_combo, "High")
    driver.click_dialog_button("Use These Rules")


def test_a_student_watches_and_checks_seven_cards_with_aces_high(driver):
    choose_seven_aces_high(driver)
    driver.press_keys("Ctrl+D", "Esc")
    assert len(driver.face_up_cards) == 28
    assert driver.app.toolbar.rules_combo.currentText() == "Custom…"
    driver.panel.show_check_tab()
    driver.paste(SEVEN_ACES_HIGH)
    assert driver.panel.answer_panel.message_label.text().startswith("✓ Right: four hands of 7")


def test_cancel_keeps_the_rules(driver):
    driver.select_option(driver.app.toolbar.rules_combo, "Custom")
    driver.dialog.hand_size_spin_box.setValue(3)
    driver.click_dialog_button("Cancel")
    assert (driver.workspace.rules.hand_size, driver.app.toolbar.rules_combo.currentText()) == (13, "Bridge")


def test_custom_rules_are_remembered_even_after_output_picks_others(driver):
    choose_seven_aces_high(driver)
    assert Settings().load_preferences().rules.summary == "7 cards each, aces high"
    driver.paste(FIVE_CARD_OUTPUT)
    assert driver.workspace.rules is FIVE_CARD
    driver.select_option(driver.app.toolbar.rules_combo, "Custom")
    assert driver.dialog.rules.summary == "7 cards each, aces high"


def test_output_that_fits_custom_rules_keeps_them(driver):
    driver.workspace.view_controller.set_rules(FIVE_CARD.with_overrides(aces_high=True))
    driver.paste(FIVE_CARD_OUTPUT)
    assert driver.workspace.rules.aces_high


def test_another_window_does_not_overwrite_custom_rules(driver):
    other_settings = Settings()
    other_preferences = other_settings.load_preferences()
    choose_seven_aces_high(driver)
    other_settings.save_preferences(other_preferences._replace(speed="fast"))
    assert Settings().load_preferences().custom_rules == "five-card 7 1 HDSC high"


def test_a_rule_set_that_is_only_added_to_the_model_is_offered_and_dealt(launch_app, monkeypatch):
    pairs = replace(BRIDGE, name="pairs", untranslated_title="Four, in pairs", hand_size=4, packet_size=2)
    monkeypatch.setitem(RULE_SETS, "pairs", pairs)
    driver = launch_app()
    driver.select_option(driver.app.toolbar.rules_combo, "Four, in pairs")
    driver.press_keys("Ctrl+D", "Esc")
    assert len(driver.face_up_cards) == 16
    driver.select_option(driver.app.toolbar.rules_combo, "Custom")
    assert driver.dialog.rules == pairs
