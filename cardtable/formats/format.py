"""The descriptor of an output format: its writer, supported fields and supported options."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from enum import Flag, auto
from typing import NamedTuple

from cardtable.formats import data_loss
from cardtable.formats.data_loss import OptionalField
from cardtable.formats.options import ExportOptions
from cardtable.localization import _
from cardtable.model.board import Board

type Writer = Callable[[Iterable[Board], ExportOptions], Iterator[bytes] | Iterator[str]]
# Its arguments are a board, its position, and the fields found so far.
type OptionalFieldFinder = Callable[[Board, int, Set[OptionalField]], Iterable[OptionalField]]


def choose_first_number(first_board: Board, max_number: int) -> int:
    if first_board.number and first_board.number <= max_number:
        return first_board.number
    return 1


class ExportOption(Flag):
    """An option that a format may support. The writer reads its value from ExportOptions."""

    NONE = 0
    BEST = auto()
    DECK = auto()  # also unsorted hands
    TRICKS = auto()
    GAME = auto()
    HANDOUT = auto()  # a page or image, whose writer builds each board's viewpoint itself


class Format(NamedTuple):
    name: str
    title: str  # marked with N_: pass it to _ for display
    extension: str
    write: Writer  # text is encoded as UTF-8; an empty chunk lets the caller show progress or cancel
    supported_fields: frozenset[OptionalField] = frozenset()
    find_optional_fields: OptionalFieldFinder = data_loss.find_tag_fields  # those to warn about if unsupported
    supported_options: ExportOption = ExportOption.NONE
    game_fields: frozenset[OptionalField] = data_loss.GAME_FIELDS | {OptionalField.NAMES}  # with ExportOption.GAME
    is_text: bool = True
    max_first_number: int = 0  # for a format that numbers boards by position
    requires_all_hands: bool = False  # it has no notation for an unknown hand

    @property
    def short_title(self) -> str:
        if f".{self.name}" == self.extension:
            return self.name.upper()
        # Translators: the subject of a sentence. {name} is a format's identifier, such as "text" or "deck".
        return _("the {name} form").format(name=self.name)

    @property
    def supports_game(self) -> bool:
        """Whether the format can write a game, either always or when ExportOptions.game is set."""
        return ExportOption.GAME in self.supported_options or OptionalField.AUCTION in self.supported_fields

    @property
    def is_numbered_by_position(self) -> bool:
        return self.max_first_number > 0

    def get_first_number(self, first_board: Board) -> int:
        """Return the number that `first_board` has in the output."""
        return choose_first_number(first_board, self.max_first_number)

    def needs_renumbering(self, boards: Sequence[Board]) -> bool:
        """Return whether numbering by position would change the declared number of any of `boards`."""
        if not boards:
            return False
        numbered_boards = enumerate(boards, start=self.get_first_number(boards[0]))
        return any(data_loss.is_misnumbered(board, number) for number, board in numbered_boards)
