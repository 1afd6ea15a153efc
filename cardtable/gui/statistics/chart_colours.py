"""The colours of a chart in the window."""

from PySide6.QtGui import QColor

from cardtable.gui.widgets.colours import get_theme_colours
from cardtable.render.statistics.charts import PRINT_COLOURS, ChartColours

_DARK_COLOURS = ChartColours(bar="#3a9466", bar_text="#8fdcb1", normal_tint="#173526", anomaly_tint="#4d3a10")


def build_chart_colours() -> ChartColours:
    """Return the colours for the current theme. Call it in `paintEvent`, since the theme can change."""
    theme = get_theme_colours()
    colours = _DARK_COLOURS if QColor(theme.base).lightness() < 128 else PRINT_COLOURS
    return colours._replace(
        background=theme.base, text=theme.text, muted_text=theme.muted_text, axis=theme.border, red_suit=theme.error
    )
