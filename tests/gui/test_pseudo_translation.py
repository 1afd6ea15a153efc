"""Under a pseudo-translation, no English is left in the window's menus, panels, dialogs or table."""

import re
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt, QTranslator
from PySide6.QtGui import QAction, QPainter, QTextDocument, QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from tests.pseudo_translation import find_untranslated_words, translate_text, use_pseudo_translation
from tests.samples import DEAL, DECK, needs_solver
from tests.workspace.history.hands import PINNED_FILE

TEXT_PROPERTIES = (
    "text", "title", "windowTitle", "toolTip", "statusTip", "placeholderText", "accessibleName",
    "accessibleDescription", "prefix", "suffix", "specialValueText",
)  # fmt: skip
ITEM_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole)
# Not messages: the names of the product, formats and keys, the exercises' text formats, and the condition language.
NOTATION_PATTERN = re.compile(
    r"Card Table|\w+\.pbn|(Ctrl\+|Shift\+|Alt\+)+\w*"
    r"|\b(Backspace|Del|Down|End|Esc|Home|Left|PgDown|PgUp|Right|Space|Up)\b"
    r"|(North|East|South|West)(\s[SHDC]\w\b|: ♠|'s best card)|\bN: \(?\d.*|^balanced$|\btext\b"
)
# Two tables of one match, with no words of their own but a question label.
MATCH_PBN = "\n".join(
    f"""[Board "1"]
[Dealer "N"]
[Deal "{DEAL}"]
[Room "{room}"]
[Auction "N"]
1NT X Pass Pass
Pass
[Play "E"]
SQ S6 S2 SA
*
[Result "{tricks}"]
"""
    for room, tricks in (("Open", 5), ("Closed", 7))
)
LESSON_PBN = f'[Dealer "N"]\n[Deal "{DEAL}"]\n[Auction "N"]\n1D {{Question: ?}}\n1S {{Answer: !}}\n*\n'


class QtPseudoTranslator(QTranslator):
    """Stands for Qt's own catalogue, which has the standard buttons and the names of keys."""

    def translate(self, context, source_text, disambiguation=None, count=-1):
        return source_text if context == "QShortcut" else translate_text(source_text)


class TextCollector:
    def __init__(self, monkeypatch):
        self.texts = set()
        for owner, method_name in ((QPainter, "drawText"), (QTextDocument, "setHtml"), (QTextDocument, "setPlainText")):
            monkeypatch.setattr(owner, method_name, self._wrap_method(getattr(owner, method_name)))

    def _wrap_method(self, method):
        def record_and_call(*arguments):
            self.texts.update(argument for argument in arguments if isinstance(argument, str))
            return method(*arguments)

        return record_and_call

    def collect_from(self, window):
        window.grab()
        for menu in window.findChildren(QMenu):
            menu.aboutToShow.emit()
        for item in (window, *window.findChildren(QWidget), *window.findChildren(QAction)):
            self.texts.update(text for text in iter_texts(item) if isinstance(text, str))

    def list_untranslated_texts(self):
        plain_texts = (QTextDocumentFragment.fromHtml(text).toPlainText() for text in self.texts)
        return sorted({text for text in plain_texts if find_untranslated_words(NOTATION_PATTERN.sub("", text))})


def iter_texts(item):
    yield from (item.property(name) for name in TEXT_PROPERTIES)
    if isinstance(item, QTextEdit | QPlainTextEdit):
        yield item.toPlainText()
    elif isinstance(item, QTabBar):
        yield from map(item.tabText, range(item.count()))
    elif isinstance(item, QComboBox | QAbstractItemView) and (model := item.model()):
        for role in ITEM_ROLES:
            for row in range(20):
                for column in range(20):
                    yield model.index(row, column).data(role)
                    if row == 0 and model.hasIndex(0, column):
                        yield model.headerData(column, Qt.Orientation.Horizontal, role)


@pytest.fixture
def collector(qapp, monkeypatch, launch_app):
    translator = QtPseudoTranslator()
    QApplication.installTranslator(translator)
    with use_pseudo_translation():
        yield TextCollector(monkeypatch)
    QApplication.removeTranslator(translator)


@pytest.fixture
def driver(collector, launch_app):
    driver = launch_app()
    yield driver
    for dialog in driver.dialogs:
        dialog.reject()


def collect_dialogs(driver, collector):
    driver.qtbot.waitUntil(lambda: bool(driver.dialogs) or not driver.app.jobs.is_busy, timeout=30_000)
    for dialog in driver.dialogs:
        if not isinstance(dialog, QFileDialog):
            collector.collect_from(dialog)
        dialog.reject()
    driver.wait_until_idle()


def collect_after_keys(driver, collector, *sequences):
    for sequence in sequences:
        driver.press_keys(sequence)
        driver.animator.finish()
        collect_dialogs(driver, collector)
        collector.collect_from(driver.window)


def test_the_check_finds_english(driver, collector):
    driver.app.status_bar.show_status("Still in English")
    collector.collect_from(driver.window)
    assert collector.list_untranslated_texts() == ["Still in English"]


def test_the_first_window_and_a_deal(driver, collector):
    collector.collect_from(driver.window)
    driver.paste(DECK)
    collect_after_keys(driver, collector, "Ctrl+R", "Ctrl+D", "Ctrl+Z")
    driver.paste(DECK[:-6])
    collect_dialogs(driver, collector)
    collector.collect_from(driver.window)
    assert len(collector.texts) > 100
    assert collector.list_untranslated_texts() == []


def test_every_dialog(driver, collector):
    driver.open_text_as_file(MATCH_PBN)
    for action in driver.window.findChildren(QAction):
        if action.isEnabled() and (action.text().endswith("…") or action.shortcut().toString() == "F1"):
            action.trigger()
            collect_dialogs(driver, collector)
    assert collector.list_untranslated_texts() == []


@needs_solver
def test_a_match_its_editor_and_its_replay(driver, collector):
    driver.open_text_as_file(MATCH_PBN)
    collect_after_keys(driver, collector, "Ctrl+T", "Ctrl+U", "Ctrl+I", "Ctrl+L", "Right", "End", "Left")
    assert collector.list_untranslated_texts() == []


def test_progress(driver, collector, tmp_path):
    (tmp_path / "history").mkdir()
    (tmp_path / "history" / "hand.pbn").write_bytes(PINNED_FILE)
    driver.app.actions.by_name["progress"].trigger()
    collect_dialogs(driver, collector)
    assert translate_text("Declared") in collector.texts
    assert collector.list_untranslated_texts() == []


def test_a_lesson(driver, collector):
    driver.open_text_as_file(LESSON_PBN)
    collect_after_keys(driver, collector, "Ctrl+L", "Return")
    assert collector.list_untranslated_texts() == []


@needs_solver
def test_a_game_against_the_computer(driver, collector):
    collect_after_keys(driver, collector, "Ctrl+Shift+L")
    driver.qtbot.waitUntil(lambda: bool(driver.workspace.scene.play.call_options), timeout=30_000)
    collect_after_keys(driver, collector, "Ctrl+H")
    assert collector.list_untranslated_texts() == []


def test_no_module_translates_at_import():
    script = """
import gettext, importlib, pkgutil
import cardtable.localization

class FailingTranslations(gettext.NullTranslations):
    gettext = ngettext = pgettext = None

cardtable.localization.install_translations(FailingTranslations())
for module in pkgutil.walk_packages(cardtable.__path__, "cardtable."):
    if not module.name.endswith("solver.worker"):
        importlib.import_module(module.name)
"""
    process = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert process.stderr == ""
