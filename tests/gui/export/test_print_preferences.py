from tests.samples import build_pbn_game

AUCTION_PBN = '[Auction "N"]\n1NT AP\n'


def build_event_pbn(name):
    return build_pbn_game(1, extra_tags=f'[Event "{name}"]\n')


def print_with_title(driver, title):
    driver.press_keys("Ctrl+P")
    driver.dialog.title_field.setText(title)
    driver.click_dialog_button("Cancel")


def get_default_title(driver):
    driver.press_keys("Ctrl+P")
    title = driver.dialog.title_field.text()
    driver.click_dialog_button("Cancel")
    return title


def test_the_title_and_layout_persist_across_launches(launch_app):
    driver = launch_app()
    path = driver.open_text_as_file(build_pbn_game(1, extra_tags=AUCTION_PBN))
    driver.press_keys("Ctrl+P")
    driver.dialog.title_field.setText("Stayman, week 2: ♠ & ♥")
    driver.select_option(driver.dialog.layout_combo, "Lesson sheets")
    driver.click_dialog_button("Cancel")
    driver.window.close()
    driver = launch_app(path)
    driver.wait_until_idle()
    driver.press_keys("Ctrl+P")
    assert driver.dialog.title_field.text() == "Stayman, week 2: ♠ & ♥"
    assert driver.dialog.build_request().options.game
    driver.click_dialog_button("Cancel")


def test_a_title_is_offered_only_for_its_own_file(driver):
    driver.open_text_as_file(build_event_pbn("Monday"), "monday.pbn")
    print_with_title(driver, "Monday pairs")
    driver.open_text_as_file(build_event_pbn("Friday"), "friday.pbn")
    assert get_default_title(driver) == "Friday"
    driver.open_text_as_file(build_pbn_game(1), "no event.pbn")
    assert get_default_title(driver) == ""
    driver.open_text_as_file(build_event_pbn("Monday"), "next monday.pbn")
    assert get_default_title(driver) == "Monday"
    driver.open_text_as_file(build_event_pbn("Monday"), "monday.pbn")
    assert get_default_title(driver) == "Monday pairs"


def test_a_title_for_a_deal_with_no_file_stays_with_that_deal(driver):
    driver.paste("N:AK... QJ... 98... 76...")
    print_with_title(driver, "An ending")
    assert get_default_title(driver) == "An ending"
    driver.paste("N:.AK.. .QJ.. .98.. .76..")
    assert get_default_title(driver) == ""


def test_restoring_the_event_name_clears_the_saved_title(driver):
    driver.open_text_as_file(build_event_pbn("Monday"))
    print_with_title(driver, "Monday pairs")
    print_with_title(driver, "Monday")
    assert get_default_title(driver) == "Monday"


def test_boards_with_no_game_print_as_hand_records_and_leave_the_layout_alone(driver):
    driver.open_text_as_file(build_pbn_game(1, extra_tags=AUCTION_PBN))
    driver.press_keys("Ctrl+P")
    driver.select_option(driver.dialog.layout_combo, "Lesson sheets")
    driver.click_dialog_button("Cancel")
    for name, extra_pbn, is_lesson in (("plain.pbn", "", False), ("bid.pbn", AUCTION_PBN, True)):
        driver.open_text_as_file(build_pbn_game(1, extra_tags=extra_pbn), name)
        driver.press_keys("Ctrl+P")
        assert driver.dialog.build_request().options.game is is_lesson
        driver.click_dialog_button("Cancel")
