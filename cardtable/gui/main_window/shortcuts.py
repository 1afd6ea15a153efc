"""Adapts the declared shortcuts to the platform and to the keyboard layout."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

IS_MACOS = sys.platform == "darwin"

# On macOS, Qt's Ctrl is ⌘ and its Meta is ⌃.
_MACOS_REPLACEMENTS = {
    "Ctrl+H": "Ctrl+Shift+H",  # ⌘H hides the application
    "Ctrl+.": "Ctrl+Alt+Right",  # ⌘. cancels
    "Ctrl+,": "Ctrl+Alt+Left",  # ⌘, opens Preferences
    "Ctrl+Shift+P": "Ctrl+,",
    "Shift+Enter": "Shift+Return",  # Enter is the keypad's ⌤
    "F9": "Meta+Ctrl+S",  # F9 and F11 belong to Mission Control
    "F11": "Meta+Ctrl+F",
}
# The native codes of the keys 1 to 6 and 0, which do not depend on the layout.
_DIGITS = "1234560"
_MACOS_VIRTUAL_KEYS = (18, 19, 20, 21, 23, 22, 29)
_WINDOWS_SCAN_CODES = (2, 3, 4, 5, 6, 7, 11)
_XKB_KEY_CODES = (10, 11, 12, 13, 14, 15, 19)


def build_key_sequence(shortcut: str) -> QKeySequence:
    """Return this platform's key sequence for `shortcut`, which is written as on Windows and Linux."""
    return QKeySequence(_MACOS_REPLACEMENTS.get(shortcut, shortcut) if IS_MACOS else shortcut)


def format_native_shortcut(shortcut: str) -> str:
    return build_key_sequence(shortcut).toString(QKeySequence.SequenceFormat.NativeText)


def find_shifted_shortcut(event: QKeyEvent) -> QKeySequence | None:
    """Return the Ctrl shortcut for the digit or full stop that AZERTY has on the Shift level of the key of `event`.

    Users omit Shift, and must where the system intercepts it: Ctrl+Shift+0 on Windows, and ⇧⌘3 to ⇧⌘5 on macOS.
    """
    if event.modifiers() != Qt.KeyboardModifier.ControlModifier:
        return None
    if event.key() == Qt.Key.Key_Semicolon:
        return QKeySequence("Ctrl+.")
    if IS_MACOS:
        digit_codes, code = _MACOS_VIRTUAL_KEYS, event.nativeVirtualKey()
    else:
        digit_codes, code = _WINDOWS_SCAN_CODES if sys.platform == "win32" else _XKB_KEY_CODES, event.nativeScanCode()
    return QKeySequence(f"Ctrl+{_DIGITS[digit_codes.index(code)]}") if code in digit_codes else None
