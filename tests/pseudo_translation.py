"""A pseudo-translation that replaces each ASCII letter of every extracted message with its full-width form."""

import re
from contextlib import contextmanager
from functools import cache
from gettext import NullTranslations
from pathlib import Path
from string import ascii_letters

from babel.messages.extract import extract_from_dir

from cardtable.localization import install_translations

_FULL_WIDTH = str.maketrans({letter: chr(ord(letter) + 0xFEE0) for letter in ascii_letters})
_PLACEHOLDER_OR_TAG = re.compile(r"(\{[^{}]*\}|<[^<>]*>|%\(\w+\)s)")


@cache
def extract_messages():
    """Return each message of the source as (context, msgid), or (context, (singular, plural))."""
    return {(context, message) for *_, message, _, context in extract_from_dir(Path(__file__).parents[1] / "cardtable")}


class PseudoTranslations(NullTranslations):
    """Leaves a message that Babel does not extract in English, as a real catalogue would."""

    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        return translate_text(message) if (context, message) in extract_messages() else message

    def ngettext(self, singular, plural, count):
        message = singular if count == 1 else plural
        return translate_text(message) if (None, (singular, plural)) in extract_messages() else message


def translate_text(message):
    parts = _PLACEHOLDER_OR_TAG.split(message)
    return "".join(part if index % 2 else part.translate(_FULL_WIDTH) for index, part in enumerate(parts))


@contextmanager
def use_pseudo_translation():
    install_translations(PseudoTranslations())
    try:
        yield
    finally:
        install_translations(NullTranslations())


def find_untranslated_words(text, allowed_words=()):
    """Return the ASCII words in `text`, apart from bridge notation (NT, AKQ, NS, XX) and `allowed_words`."""
    words = re.findall(r"[A-Za-z]{2,}", text)
    return [word for word in words if word not in allowed_words and not re.fullmatch("[AKQJTNESWHDCXx]+", word)]
