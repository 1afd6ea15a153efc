"""Properties of every command's shortcuts, on macOS and on an AZERTY keyboard."""

import string
import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QTextBrowser

from cardtable.gui.main_window import shortcuts
from cardtable.localization import format_shortcut
from tests.gui.app_driver import get_visible_text
from tests.samples import PLAYED_PBN

# In Qt's notation, where Ctrl is ⌘ and Meta is ⌃.
MACOS_SYSTEM_SHORTCUTS = [
    "Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Alt+M", "Ctrl+W", "Ctrl+.", "Ctrl+`", "Ctrl+Tab", "Ctrl+Space", "Ctrl+?",
    "Ctrl+Alt+D", "Ctrl+Alt+Esc", "Ctrl+Shift+Q", "Ctrl+Shift+3", "Ctrl+Shift+4", "Ctrl+Shift+5", "Ctrl+F5",
    "Meta+Ctrl+Q", "Meta+Ctrl+D", "Meta+Ctrl+Space", "Meta+Space", "Meta+Up", "Meta+Down", "Meta+Left", "Meta+Right",
    "F9", "F10", "F11", "F12",
]  # fmt: skip
AZERTY_UNSHIFTED_CHARACTERS = string.ascii_uppercase + ","
# Each character of the Shift level, with the unshifted character and the XKB key code of its key.
AZERTY_KEY_BY_SHIFTED_CHARACTER = {
    **{
        digit: (character, 10 + index)
        for index, (digit, character) in enumerate(zip("1234567890", "&É\"'(-È_ÇÀ", strict=True))
    },
    ".": (";", 59),
}
requires_xkb_key_codes = pytest.mark.skipif(sys.platform != "linux", reason="the key codes are XKB's")


@pytest.fixture
def macos_driver(launch_app, monkeypatch):
    monkeypatch.setattr(shortcuts, "IS_MACOS", True)
    return launch_app()


def list_bindings(driver):
    return [(sequence, action) for _, action in driver.app.actions.command_actions for sequence in action.shortcuts()]


def list_command_texts(driver, shortcut):
    return [
        get_visible_text(action) for sequence, action in list_bindings(driver) if sequence == QKeySequence(shortcut)
    ]


def get_character(sequence):
    """Return the printable character of the key in `sequence`, or "" for a named key such as F1."""
    key = sequence[0].key()
    return chr(key) if Qt.Key.Key_Space < key < Qt.Key.Key_Escape else ""


def press_without_shift_on_azerty(sequence):
    character, key_code = AZERTY_KEY_BY_SHIFTED_CHARACTER[get_character(sequence)]
    event = QKeyEvent(QEvent.Type.KeyPress, ord(character), sequence[0].keyboardModifiers(), key_code, 0, 0, character)
    QApplication.sendEvent(QApplication.focusWidget(), event)


def test_no_command_uses_a_macos_system_shortcut(macos_driver):
    assert [shortcut for shortcut in MACOS_SYSTEM_SHORTCUTS if list_command_texts(macos_driver, shortcut)] == []


@pytest.mark.parametrize(("shortcut", "text"), [("Ctrl+,", "Preferences"), ("Ctrl+Q", "Quit")])
def test_a_standard_macos_shortcut_has_only_its_standard_command(macos_driver, shortcut, text):
    assert list_command_texts(macos_driver, shortcut) == [text]


@pytest.mark.parametrize("is_macos", [False, True])
def test_no_two_commands_share_a_shortcut_with_a_modifier(launch_app, monkeypatch, is_macos):
    monkeypatch.setattr(shortcuts, "IS_MACOS", is_macos)
    names = [sequence.toString() for sequence, _ in list_bindings(launch_app()) if sequence[0].keyboardModifiers()]
    assert sorted(names) == sorted(set(names))


def test_messages_and_help_name_the_macos_shortcut(macos_driver):
    expected_name = QKeySequence("Ctrl+Shift+H").toString(QKeySequence.SequenceFormat.NativeText)
    assert format_shortcut("Ctrl+H") == expected_name
    macos_driver.press_keys("F1")
    assert expected_name in macos_driver.dialog.findChild(QTextBrowser).toPlainText()


@pytest.mark.parametrize("is_macos", [False, True])
def test_every_shortcut_can_be_typed_on_azerty(launch_app, monkeypatch, is_macos):
    monkeypatch.setattr(shortcuts, "IS_MACOS", is_macos)

    def is_typable(sequence):
        if get_character(sequence) in AZERTY_KEY_BY_SHIFTED_CHARACTER:
            return not sequence[0].keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        return get_character(sequence) in AZERTY_UNSHIFTED_CHARACTERS

    assert [sequence.toString() for sequence, _ in list_bindings(launch_app()) if not is_typable(sequence)] == []


@requires_xkb_key_codes
@pytest.mark.parametrize("focus", ["table", "replay", "deck editor"])
def test_every_digit_and_full_stop_shortcut_works_without_shift_on_azerty(driver, focus):
    if focus == "replay":
        driver.open_text_as_file(PLAYED_PBN)
        driver.press_keys("Ctrl+L")
    driver.focus(driver.panel.deck_panel.editor if focus == "deck editor" else driver.table)
    bindings = [
        binding for binding in list_bindings(driver) if get_character(binding[0]) in AZERTY_KEY_BY_SHIFTED_CHARACTER
    ]
    triggered_names = []
    for sequence, action in bindings:
        action.triggered.disconnect()
        action.triggered.connect(lambda _is_checked=False, bound=sequence: triggered_names.append(bound.toString()))
    for sequence, _ in bindings:
        press_without_shift_on_azerty(sequence)
    assert "Ctrl+0" in triggered_names
    assert triggered_names == [sequence.toString() for sequence, _ in bindings]


@requires_xkb_key_codes
def test_ctrl_minus_on_qwerty_is_not_ctrl_6(driver):
    event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Minus, Qt.KeyboardModifier.ControlModifier, 20, 0, 0, "-")
    QApplication.sendEvent(driver.table, event)
    assert not driver.workspace.hidden
