import subprocess
import sys

import pytest
from pypdf import PdfReader

from tests.samples import build_pbn_game


def measure_heading_height(path):
    """Measure the first board's heading, in points."""
    heights = []

    def record_height(text, transform, _text_matrix, _font, size):
        if text.strip().startswith("B"):
            heights.append(size * abs(transform[0]))

    PdfReader(path).pages[0].extract_text(visitor_text=record_height)
    return heights[0]


@pytest.mark.parametrize(
    ("count", "flags", "is_large"),
    [(1, [], True), (2, [], False), (1, ["--per-page", "6"], False), (1, ["--per-page", "18"], False)],
)
def test_only_a_single_board_is_enlarged(tmp_path, count, flags, is_large):
    source = "".join(build_pbn_game(number + 1) for number in range(count))
    path = tmp_path / "a.pdf"
    subprocess.run([sys.executable, "-m", "cardtable", "deal", "-o", path, *flags], input=source.encode(), check=True)
    assert (measure_heading_height(path) > 24) == is_large
    assert "".join(PdfReader(path).pages[0].extract_text().split()).count("Board") == count


def test_the_dialog_follows_the_scope_and_remembers_only_the_choice_for_several(driver):
    driver.open_text_as_file(build_pbn_game(1) + build_pbn_game(2))
    driver.press_keys("Ctrl+P")
    dialog = driver.dialog
    assert dialog.preview.options.boards_per_page == 18
    driver.select_option(dialog.per_page_combo, "6")
    driver.select_option(dialog.scope_combo, "This deal")
    assert dialog.preview.options.boards_per_page == 1
    driver.select_option(dialog.scope_combo, "All")
    assert dialog.preview.options.boards_per_page == 6
    driver.select_option(dialog.scope_combo, "This deal")
    driver.click_dialog_button("Save PDF")
    assert measure_heading_height(driver.choose_file("one.pdf")) > 24
    assert driver.workspace.preferences.per_page == 6


@pytest.mark.parametrize("per_page", ["6", "18"])
def test_one_deal_can_still_be_printed_smaller(driver, per_page):
    driver.open_text_as_file(build_pbn_game(1))
    driver.press_keys("Ctrl+P")
    assert driver.dialog.per_page_combo.currentText() == "1"
    driver.select_option(driver.dialog.per_page_combo, per_page)
    driver.click_dialog_button("Save PDF")
    assert measure_heading_height(driver.choose_file("one.pdf")) < 24
    assert driver.workspace.preferences.per_page == 18
