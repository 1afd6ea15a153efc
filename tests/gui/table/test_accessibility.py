import pytest
from PySide6.QtGui import QAccessible

TWO_CARD_DEAL = "N:AK... .QJ.. ..T9. ...32"


def list_accessible_texts(driver):
    """Return the names of the table's accessible children with the StaticText role."""
    table = QAccessible.queryAccessibleInterface(driver.table)
    children = (table.child(index) for index in range(table.childCount()))
    texts = (child for child in children if child.role() is QAccessible.Role.StaticText)
    return [child.text(QAccessible.Text.Name) for child in texts]


def test_a_screen_reader_gets_each_seat_in_words(driver):
    driver.paste(f'[Dealer "N"]\n[Deal "{TWO_CARD_DEAL}"]\n')
    driver.press_keys("Esc", "Ctrl+2")
    assert list_accessible_texts(driver)[:4] == [
        "North, dealer: ace of spades, king of spades; best card ace of spades",
        "East: hidden, 2 cards",
        "South: 10 of diamonds, 9 of diamonds; best card 10 of diamonds",
        "West: 3 of clubs, 2 of clubs; best card 3 of clubs",
    ]


def test_accessible_text_before_the_deal_describes_the_deal_and_no_card(driver):
    assert list_accessible_texts(driver)[0] == "North, dealer: no cards yet"
    assert list_accessible_texts(driver)[4].startswith("North deals clockwise. East gets the first card. Press Deal")


@pytest.mark.parametrize(("key", "status"), [("Esc", ""), ("Space", "♠A. Space picks it up")])
def test_a_cancelled_swap_clears_its_hint(driver, key, status):
    driver.paste(TWO_CARD_DEAL)
    driver.press_keys("Esc", "Right", "Space")
    assert driver.status_text.startswith("Holding ♠A")
    driver.press_keys(key)
    assert driver.status_text == status
