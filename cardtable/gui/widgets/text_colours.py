"""Text and suit colours, derived from the palette and the four-colour preference."""

from typing import NamedTuple

from PySide6.QtGui import QColor, QPalette

from cardtable.model.cards import Suit

# Red, and a four-colour deck's diamonds and clubs. Each has enough contrast for small text.
_LIGHT_SUIT_COLOURS = "#d6121f", "#1553d6", "#00836f"
_DARK_SUIT_COLOURS = "#ff8266", "#7fb0ff", "#5fd8b8"


class TextColours(NamedTuple):
    text: str
    muted: str
    alternate_base: str  # for lines and tints
    suits: tuple[str, ...]

    def get_suit_colour(self, suit: Suit) -> str:
        return self.suits[suit]


def _blend_colours(background: QColor, foreground: QColor, fraction: float) -> str:
    pairs = ((channel(background), channel(foreground)) for channel in (QColor.red, QColor.green, QColor.blue))
    red, green, blue = (round(start + (end - start) * fraction) for start, end in pairs)
    return QColor(red, green, blue).name()


def build_text_colours(palette: QPalette, four_colours: bool) -> TextColours:
    background = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Base)
    foreground = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Text)
    red, blue, green = _DARK_SUIT_COLOURS if background.lightness() < 128 else _LIGHT_SUIT_COLOURS
    suits = (foreground.name(), red, blue, green) if four_colours else (foreground.name(), red, red, foreground.name())
    return TextColours(
        foreground.name(), _blend_colours(background, foreground, 0.64), palette.alternateBase().color().name(), suits
    )
