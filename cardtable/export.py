"""The export targets: the registry's formats, HTML, and PDF and PNG, which Qt renders."""

from collections.abc import Iterable, Iterator, Set
from pathlib import Path

from cardtable.formats.data_loss import OptionalField
from cardtable.formats.format import ExportOption, Format
from cardtable.formats.html.write import write_page
from cardtable.formats.options import ExportOptions
from cardtable.formats.registry import FORMATS
from cardtable.localization import N_
from cardtable.model.board import Board
lazy from cardtable.render.printing.pages import write_pdf
lazy from cardtable.render.table.image_export import write_png


# These wrappers keep the imports of Qt lazy while TARGETS is built.
def _write_pdf(boards: Iterable[Board], options: ExportOptions) -> Iterator[bytes]:
    return write_pdf(boards, options)


def _write_png(boards: Iterable[Board], options: ExportOptions) -> Iterator[bytes]:
    return write_png(boards, options)


def _find_omitted_boards(_board: Board, position: int, _known_fields: Set[OptionalField]) -> Iterator[OptionalField]:
    if position > 1:
        yield OptionalField.LATER_BOARDS


_PAGE_OPTIONS = ExportOption.TRICKS | ExportOption.GAME | ExportOption.HANDOUT
_ALL_FIELDS = frozenset(OptionalField)
TARGETS = {
    target.name: target
    for target in (
        *FORMATS,
        Format(
            "pdf",
            N_("Hand records (PDF)"),
            ".pdf",
            _write_pdf,
            _ALL_FIELDS,
            supported_options=_PAGE_OPTIONS,
            is_text=False,
        ),
        Format("html", N_("Web page"), ".html", write_page, _ALL_FIELDS, supported_options=_PAGE_OPTIONS),
        Format(
            "png",
            N_("Picture"),
            ".png",
            _write_png,
            find_optional_fields=_find_omitted_boards,
            supported_options=ExportOption.HANDOUT,
            is_text=False,
        ),
    )
}


def find_target(path: Path) -> Format | None:
    extension = path.suffix.lower()
    if extension == ".htm":
        extension = ".html"
    return next((target for target in TARGETS.values() if target.extension == extension), None)
