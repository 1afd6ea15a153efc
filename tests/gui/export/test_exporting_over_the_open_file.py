import pytest

from tests.samples import build_pbn_game, read_boards

TWO_BOARDS = build_pbn_game(1, extra_tags='[Event "Pairs"]\n') + build_pbn_game(2)


def export_over(driver, path, format_title, scope=None):
    driver.press_keys("Ctrl+E")
    driver.select_option(driver.dialog.format_combo, format_title)
    if scope:
        driver.select_option(driver.dialog.scope_combo, scope)
    driver.click_dialog_button("Save")
    driver.choose_file(path)
    driver.click_dialog_button("Replace")


@pytest.mark.parametrize(
    ("source", "name", "format_title", "scope", "reason"),
    [
        (TWO_BOARDS, "a.pbn", "PBN", "This deal", "some of its boards would be lost"),
        (TWO_BOARDS, "a.txt", "Web page", None, "HTML cannot be read back"),
        (TWO_BOARDS, "a.txt", "Hands as text", None, "board numbers"),
        (TWO_BOARDS, "a.pbn", "Picture of the table", None, "PNG cannot be read back"),
        (TWO_BOARDS + build_pbn_game(3, "N:x"), "a.pbn", "PBN", None, "what could not be read"),
    ],
    ids=["one board", "page", "text", "picture", "bad deal"],
)
def test_a_lossy_export_keeps_the_open_file(driver, source, name, format_title, scope, reason):
    path = driver.open_text_as_file(source, name)
    export_over(driver, path, format_title, scope)
    assert reason in driver.dialog.text()
    assert path.read_text() == source


def test_a_lossless_export_replaces_the_open_file(driver):
    path = driver.open_text_as_file(TWO_BOARDS)
    export_over(driver, path, "PBN")
    assert path.read_bytes().startswith(b"% PBN")
    assert len(read_boards(path.read_bytes())[0]) == 2
