"""The registry of input and output formats, which Open, Paste, Export and --to all use."""

from collections.abc import Callable, Iterator

from cardtable.formats import data_loss, dealing_machines, json_deals
from cardtable.formats.data_loss import OptionalField
from cardtable.formats.diagnostics import ReadItem
from cardtable.formats.format import ExportOption, Format, Writer
from cardtable.formats.lin import links
from cardtable.formats.lin.read import read_lin
from cardtable.formats.lin.write import write_lin
from cardtable.formats.pbn.names import KNOWN_TAGS
from cardtable.formats.pbn.read import read_pbn
from cardtable.formats.pbn.write import write_pbn
from cardtable.formats.source import Source
from cardtable.formats.text import decks
from cardtable.formats.text.read import read_text
from cardtable.formats.text.write import write_diagrams, write_text
from cardtable.localization import N_

type Reader = Callable[[Source], Iterator[ReadItem]]

# The signature that comes first in the text wins, since one format's comments may quote another.
# Each must contain punctuation: text with none is classified as plain text without a search.
TEXT_READERS: dict[Reader, str] = {
    read_pbn: rf"""^\ufeff?% ?PBN|\[\s{{0,9}}(?:{"|".join(KNOWN_TAGS)})\s{{0,9}}["“”„]""",
    read_text: links.SIGNATURE_REGEX,
    read_lin: r"\b(?:md|pn|qx|vg)\|",
    dealing_machines.read_dlm: r"^\ufeff?\[Document\]|^From board=",
    json_deals.read_json: r'\{\s{0,99}"(?:board|dealer|vulnerable|hands)"\s{0,9}:|"hands"\s{0,9}:',
}


def _build_machine_format(name: str, title: str, write: Writer, max_first_number: int) -> Format:
    return Format(
        name,
        title,
        f".{name}",
        write,
        find_optional_fields=data_loss.find_board_fields,
        is_text=False,
        max_first_number=max_first_number,
        requires_all_hands=True,
    )


_ALL_FIELDS = frozenset(OptionalField)
_PBN_FIELDS = _ALL_FIELDS - {OptionalField.DECK, OptionalField.LIN_KEYS}
_LIN_FIELDS = _ALL_FIELDS - {
    OptionalField.DECK,
    OptionalField.TRICKS,
    OptionalField.TAGS,
    OptionalField.UNSUPPORTED_AUCTION,
    OptionalField.UNSUPPORTED_PLAY,
    OptionalField.UNSUPPORTED_CONTRACT,
    OptionalField.HIDDEN,
    OptionalField.NAME_CHARACTERS,
    OptionalField.ANNOTATIONS,
    OptionalField.PERCENT_LINES,
}
_COMMON_OPTIONS = ExportOption.DECK | ExportOption.TRICKS | ExportOption.GAME
FORMATS = (
    Format("text", N_("Hands as text"), ".txt", write_text, supported_options=_COMMON_OPTIONS | ExportOption.BEST),
    Format("diagram", N_("Compass diagram"), ".txt", write_diagrams, supported_options=ExportOption.GAME),
    Format("deck", N_("Deck"), ".txt", decks.write_decks, requires_all_hands=True),
    Format("pbn", N_("PBN"), ".pbn", write_pbn, _PBN_FIELDS, data_loss.find_board_fields, ExportOption.TRICKS),
    Format("lin", N_("LIN, for Bridge Base"), ".lin", write_lin, _LIN_FIELDS, data_loss.find_board_fields_for_lin),
    Format(
        "link",
        N_("Hand-viewer links"),
        ".txt",
        links.write_links,
        _LIN_FIELDS - {OptionalField.MATCH_HEADER},
        data_loss.find_board_fields_for_link,
    ),
    _build_machine_format(
        "dup", N_("DUP, for dealing machines"), dealing_machines.write_dup, dealing_machines.MAX_DUP_BOARDS
    ),
    _build_machine_format("bri", N_("BRI, for dealing machines"), dealing_machines.write_bri, 1),
    Format(
        "json",
        N_("JSON"),
        ".json",
        json_deals.write_json,
        supported_options=_COMMON_OPTIONS,
        game_fields=data_loss.ALL_GAME_FIELDS,
    ),
)
PBN = next(file_format for file_format in FORMATS if file_format.name == "pbn")
_READ_ONLY_EXTENSIONS = (".in", ".dge", ".dlm")
EXTENSIONS = sorted({*(file_format.extension for file_format in FORMATS), *_READ_ONLY_EXTENSIONS})
