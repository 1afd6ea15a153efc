"""Writes boards in any format, with warnings about the fields that the format omits."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from cardtable.formats import data_loss
from cardtable.formats.data_loss import OptionalField
from cardtable.formats.dealing_machines import describe_board_mismatch
from cardtable.formats.format import ExportOption, Format
from cardtable.formats.options import VISIBLE_SEATS, ExportError, ExportOptions
from cardtable.formats.reading import BoardReader, InputFormatError
from cardtable.formats.text.write import add_game_prefix, format_summary_lines, write_diagrams
from cardtable.localization import _
from cardtable.model.board import Board


def _collect_supported_fields(target: Format, options: ExportOptions) -> set[OptionalField]:
    supported_fields = set(target.supported_fields)
    if options.tricks and ExportOption.TRICKS in target.supported_options:
        supported_fields.add(OptionalField.TRICKS)
    if options.game and ExportOption.GAME in target.supported_options:
        supported_fields |= target.game_fields
    return supported_fields


def find_omitted_fields(target: Format, fields: set[OptionalField], options: ExportOptions) -> set[OptionalField]:
    return fields - _collect_supported_fields(target, options)


def describe_data_loss(target: Format, fields: set[OptionalField], options: ExportOptions) -> str:
    omitted_fields = find_omitted_fields(target, fields, options)
    items = "; ".join(field.description for field in OptionalField if field in omitted_fields)
    # Translators: {format} is a name such as "PBN" or "the text form", and {items} a list such as "auctions; rooms".
    return _("{format} leaves out {items}").format(format=target.short_title, items=items) if items else ""


def _describe_renumbering(target: Format, board: Board, position: int) -> str:
    return _(
        "{format} numbers boards by position (board {number} becomes board {position}), "
        "so these boards will disagree with their printed hand records"
    ).format(format=target.short_title, number=board.number, position=position)


def export_boards(
    boards: Iterable[Board], target: Format, options: ExportOptions, warn: Callable[[str], None]
) -> Iterator[bytes]:
    """Yield the output in chunks. Raise ExportError for a deal that `target` cannot represent."""
    if options.restricts_seats and target.requires_all_hands:
        template = _("{format} holds all four hands, so it cannot be written for some seats only")
        raise ExportError(template.format(format=target.short_title))
    # Each field found is added, so that no game is parsed to find it again.
    fields = _collect_supported_fields(target, options)
    shows_deck = options.show_deck and ExportOption.DECK in target.supported_options
    is_by_position = target.is_numbered_by_position
    renumbering_warning = mismatch_warning = ""
    uses_hidden_seats = options.seats == VISIBLE_SEATS
    is_redacted = options.restricts_seats and ExportOption.HANDOUT not in target.supported_options
    has_hidden_hand = False

    def iter_inspected_boards() -> Iterator[Board]:
        nonlocal renumbering_warning, mismatch_warning, has_hidden_hand
        first_number = 1
        for index, board in enumerate(boards):
            has_hidden_hand = has_hidden_hand or (uses_hidden_seats and bool(options.get_hidden_seats(board)))
            if is_redacted:
                board = options.redact_board(board)
            if index == 0:
                first_number = target.get_first_number(board)
            position = first_number + index
            fields.update(list(target.find_optional_fields(board, position, fields)))
            if shows_deck and board.find_deck(options.rules) is None:
                fields.add(OptionalField.NO_DECK)
            if is_by_position and not renumbering_warning and data_loss.is_misnumbered(board, position):
                renumbering_warning = _describe_renumbering(target, board, position)
            if is_by_position and not mismatch_warning:
                mismatch_warning = describe_board_mismatch(board)
            yield board

    for chunk in target.write(iter_inspected_boards(), options):
        yield chunk if isinstance(chunk, bytes) else chunk.encode("utf-8", "replace")
    if is_redacted:
        fields.discard(OptionalField.HIDDEN)  # a hidden hand is written as unknown, which every such format can state
    if message := describe_data_loss(target, fields, options):
        warn(message)
    if renumbering_warning:
        warn(renumbering_warning)
    elif mismatch_warning:
        # Translators: {mismatch} is a sentence that compares a board's dealer or vulnerability with the standard one.
        template = _("{mismatch}: File > Export offers to turn the boards to match their numbers")
        warn(template.format(mismatch=mismatch_warning))
    if uses_hidden_seats and not has_hidden_hand:
        warn(_("no board hides a hand, so every hand is written"))


def format_diagram_with_auction(board: Board, options: ExportOptions) -> str:
    """Return a diagram and its auction for an email. Prefix lines with :: only if the deal would be misread without."""
    diagram_text = "".join(write_diagrams([board], options._replace(game=False)))
    game = board.game.without_play()
    lines = format_summary_lines(board._replace(record=game, review=None))
    plain_text = diagram_text + "".join(line.rstrip() + "\n" for line in lines)
    with suppress(InputFormatError):
        plain_items = list(BoardReader(plain_text.encode(errors="replace")))
        if plain_items == list(BoardReader(diagram_text.encode())):
            return plain_text
    return diagram_text + add_game_prefix(lines)


def decode_output(output: bytes) -> str:
    """Decode `output` for a preview or the clipboard. It is UTF-8, except for PBN whose header declares no charset."""
    is_latin = output.startswith(b"% PBN") and b"charset=UTF-8" not in output[:80]
    return output.decode("latin-1" if is_latin else "utf-8").replace("\r\n", "\n")
