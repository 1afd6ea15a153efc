import sys

import pytest
from PySide6.QtGui import QPainter, QPdfWriter
from PySide6.QtPrintSupport import QPrinter

from cardtable.formats.options import ExportError, ExportOptions
from cardtable.render.printing import pages
from tests.gui.app_driver import get_visible_text
from tests.gui.statistics.test_statistics import build_boards_pbn

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Qt's own printer chooser")


class FailingEndPainter(QPainter):
    def end(self):
        super().end()
        return False


class FailingPagePrinter(QPrinter):
    was_aborted = False

    def newPage(self):
        return False

    def abort(self):
        self.was_aborted = True
        return True


class FailingPagePdfWriter(QPdfWriter):
    def newPage(self):
        return False


@pytest.fixture
def open_boards(driver):
    driver.open_text_as_file(build_boards_pbn(13))
    return driver.workspace.state.boards


@pytest.mark.parametrize("options", [ExportOptions(boards_per_page=1), ExportOptions(game=True)])
def test_a_cancelled_job_leaves_the_printers_file_unchanged(open_boards, tmp_path, options):
    path = tmp_path / "old.pdf"
    path.write_text("old")
    printer = QPrinter()
    printer.setOutputFileName(str(path))
    job = pages.print_pages(printer, open_boards, options)
    next(job)
    next(job)
    job.close()
    assert path.read_text() == "old"


@pytest.mark.parametrize("options", [ExportOptions(boards_per_page=1), ExportOptions(game=True)])
def test_a_page_that_fails_aborts_the_job(open_boards, tmp_path, options):
    printer = FailingPagePrinter()
    printer.setOutputFileName(str(tmp_path / "jam.pdf"))
    with pytest.raises(ExportError, match="page 2 could not be started"):
        list(pages.print_pages(printer, open_boards, options))
    assert printer.was_aborted


def test_a_pdf_with_a_failed_page_raises_an_error(open_boards, monkeypatch):
    monkeypatch.setattr(pages, "QPdfWriter", FailingPagePdfWriter)
    with pytest.raises(ExportError, match="page 2"):
        list(pages.write_pdf(open_boards, ExportOptions(boards_per_page=1)))


@pytest.mark.parametrize("entry", ["File > Print", "Bridge > Statistics"])
def test_a_job_that_fails_to_end_is_reported(driver, open_boards, monkeypatch, entry):
    driver.trigger_menu(entry)
    monkeypatch.setattr(pages, "QPainter", FailingEndPainter)
    driver.print_to_file("out.pdf")
    assert "The last page could not be finished" in get_visible_text(driver.dialog)


def test_statistics_that_fail_to_end_are_not_saved(driver, open_boards, monkeypatch):
    driver.trigger_menu("Bridge > Statistics")
    monkeypatch.setattr(pages, "QPainter", FailingEndPainter)
    driver.click_dialog_button("Save PDF")
    assert not driver.choose_file("charts.pdf").exists()
    assert "could not be finished" in get_visible_text(driver.dialog)
