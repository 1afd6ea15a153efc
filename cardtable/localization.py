"""Message translation over the standard library's gettext. It imports no Qt, so every layer can use it.

A message is one whole sentence, or one whole label, with named placeholders: `_("{seat} leads").format(seat=…)`.
Translate it when it is shown, never at import or into a cache, and never test the result.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from gettext import NullTranslations

_translations = NullTranslations()
_shortcut_formatter: Callable[[str], str] = str


def install_translations(translations: NullTranslations) -> None:
    """Translate all later messages with `translations`."""
    global _translations
    _translations = translations


def install_shortcut_formatter(formatter: Callable[[str], str]) -> None:
    """Make `format_shortcut` call `formatter`."""
    global _shortcut_formatter
    _shortcut_formatter = formatter


def format_shortcut(shortcut: str) -> str:
    """Return the platform's name for the portable `shortcut`: "Ctrl+S" is "⌘S" on macOS."""
    return _shortcut_formatter(shortcut)


@contextmanager
def suspend_translations() -> Iterator[None]:
    """Leave messages in English inside the `with` block, for output that other programs read."""
    previous_translations = _translations
    install_translations(NullTranslations())
    try:
        yield
    finally:
        install_translations(previous_translations)


def _(message: str) -> str:
    """Return the translation of `message`: a string literal, or a value that `N_` marked."""
    return _translations.gettext(message) if message else ""  # the empty msgid is the catalogue's header


def ngettext(singular: str, plural: str, count: int) -> str:
    """Return the translated form of a message that agrees with `count`."""
    return _translations.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Return the translation of a short `message` that is ambiguous without `context`."""
    return _translations.pgettext(context, message)


def N_(message: str) -> str:
    """Mark `message` for extraction and return it unchanged. Pass it to `_` when it is shown."""
    return message
