"""The Play dialog, from which every kind of game and replay starts."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from cardtable.gui.widgets.basics import create_plain_label
from cardtable.localization import _
from cardtable.model.cards import CARD_BY_CODE
from cardtable.render.table.card_images import get_card_images

_BANNER_CARD_CODES = ("CJ", "DQ", "SK", "HA")
_BANNER_CARD_ANGLE = 14  # degrees between adjacent cards
_MARGIN_PX = 18
_DESCRIPTION_CHARACTERS = 40  # the minimum width of a section's text


class StartOption(NamedTuple):
    label: str  # translated
    run: Callable[[], object]  # may return a Flow
    default_priority: int = 0  # the option with the highest is the dialog's default


class StartSection(NamedTuple):
    heading: str
    description: str
    options: Sequence[StartOption]


def _create_text_column(heading: str, description: str, heading_scale: float) -> QVBoxLayout:
    heading_label, description_label = QLabel(heading), create_plain_label(description)
    font = heading_label.font()
    font.setBold(True)
    font.setPointSizeF(heading_scale * font.pointSizeF())
    heading_label.setFont(font)
    description_label.setObjectName("caption")
    description_label.setMinimumWidth(_DESCRIPTION_CHARACTERS * description_label.fontMetrics().averageCharWidth())
    column = QVBoxLayout()
    column.setSpacing(1)
    column.addWidget(heading_label)
    column.addWidget(description_label)
    return column


class StartBanner(QFrame):
    """The dialog's title and a summary of bridge, beside a fan of cards."""

    def __init__(self, four_colours: bool) -> None:
        super().__init__()
        self._four_colours = four_colours
        self._card_width = 4 * self.fontMetrics().height()
        summary = _(
            "You and your partner try to win tricks from the other pair.\nThe computer plays the other three seats."
        )
        column = _create_text_column(_("Play bridge"), summary, heading_scale=1.8)
        column.setContentsMargins(_MARGIN_PX, 10, 3 * self._card_width, 12)
        self.setLayout(column)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        card_width = self._card_width
        images = get_card_images(card_width, self.devicePixelRatio(), self._four_colours)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setClipRect(self.contentsRect())
            for index, code in enumerate(_BANNER_CARD_CODES):
                offset = index - (len(_BANNER_CARD_CODES) - 1) / 2
                image = images.get_face_image(CARD_BY_CODE[code], offset * _BANNER_CARD_ANGLE)
                size = image.deviceIndependentSize()
                x = self.width() + (0.36 * offset - 1.6) * card_width
                y = self.height() + (0.045 * offset**2 - 0.28) * card_width
                painter.drawPixmap(round(x - size.width() / 2), round(y - size.height() / 2), image)


class StartDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        sections: Sequence[StartSection],
        footer_option: StartOption,
        four_colours: bool,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Play Bridge"))
        options = [option for section in sections for option in section.options]
        self.selected_option = max(options, key=lambda option: option.default_priority)
        grid = QGridLayout()
        grid.setContentsMargins(_MARGIN_PX, 8, _MARGIN_PX, 10)
        grid.setHorizontalSpacing(_MARGIN_PX)
        grid.setVerticalSpacing(7)
        for index, section in enumerate(sections):
            row = QHBoxLayout()
            row.setSpacing(6)
            for option in section.options:
                row.addWidget(self._create_button(option, f"{section.heading}. {section.description}"))
            separator = QFrame()
            separator.setObjectName("separator")
            separator.setFixedHeight(1)
            grid.addLayout(_create_text_column(section.heading, section.description, heading_scale=1.15), 2 * index, 0)
            grid.addLayout(row, 2 * index, 1)
            grid.addWidget(separator, 2 * index + 1, 0, 1, 2)
        footer = QHBoxLayout()
        footer.addWidget(self._create_button(footer_option))
        cancel_button = QPushButton(_("Cancel"))
        cancel_button.clicked.connect(self.reject)
        footer.addStretch()
        footer.addWidget(cancel_button)
        grid.addLayout(footer, grid.rowCount(), 0, 1, 2)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(StartBanner(four_colours))
        layout.addLayout(grid, 1)
        self._default_button.setDefault(True)
        self._default_button.setFocus(Qt.FocusReason.OtherFocusReason)

    def _create_button(self, option: StartOption, description: str = "") -> QPushButton:
        button = QPushButton(option.label)
        button.setAccessibleDescription(description)
        button.clicked.connect(partial(self._select_option, option))
        if option is self.selected_option:
            self._default_button = button
        return button

    def _select_option(self, option: StartOption) -> None:
        self.selected_option = option
        self.accept()
