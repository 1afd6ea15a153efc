"""The invariants that the fuzzer checks. Each check raises on failure, and returns the number of items parsed."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from random import Random

from cardtable.analysis.conditions.parser import ConditionSyntaxError, parse_conditions
from cardtable.analysis.conditions.solver_predicates import without_makes
from cardtable.analysis.conditions.syntax_tree import format_conditions, matches_conditions
from cardtable.checker import answers
from cardtable.checker.result_scene import build_result_scene
from cardtable.checker.verdict import UncheckableAnswerError
from cardtable.editing import edits
from cardtable.errors import InvalidInputError
from cardtable.formats.data_loss import OptionalField
from cardtable.formats.diagnostics import Diagnostic, ReadItem
from cardtable.formats.format import Format
from cardtable.formats.options import ExportError, ExportOptions
from cardtable.formats.reading import BoardReader, InputFormatError
from cardtable.formats.registry import FORMATS
from cardtable.formats.writing import export_boards
from cardtable.model.board import Board
from cardtable.model.cards import NEW_DECK
from cardtable.model.dealing import is_same_deal
from cardtable.model.game import Game
from cardtable.model.hands import validate_hands
from cardtable.model.rules import BRIDGE, RULE_SETS
from cardtable.model.shuffling import SeededRandom
from cardtable.model.viewpoint import build_viewpoint
from cardtable.tasks import run_to_completion
from cardtable.workspace import recovery
from cardtable.workspace.files.file_registry import UnsavedChanges
from cardtable.workspace.history import hand_file
from cardtable.workspace.history.progress import compute_progress
from cardtable.workspace.preferences import Preferences
from cardtable.workspace.scene import build_scene
from cardtable.workspace.workspace import Workspace

EXERCISE_INPUT = Board(NEW_DECK)
_GAME_FORMAT_NAMES = ("pbn", "lin", "link", "json")
_WEIGHTED_FORMATS = [*FORMATS, *3 * [item for item in FORMATS if item.name in _GAME_FORMAT_NAMES]]
_DEALS = [Board(SeededRandom(str(seed)).shuffle_cards()).get_hands(BRIDGE) for seed in range(8)]


def _read_items(data: bytes) -> list[ReadItem]:
    try:
        return list(BoardReader(data))
    except InputFormatError as error:
        return [Diagnostic(1, str(error))]


def _run_round_trip(board: Board, target: Format, options: ExportOptions) -> tuple[Board, list[str]]:
    """Return `board` written to `target` and parsed again, and the data-loss warnings. May raise ExportError."""
    notes: list[str] = []
    output = b"".join(export_boards([board], target, options, notes.append))
    reparsed = [item for item in BoardReader(output) if not (isinstance(item, Diagnostic) and item.is_warning)]
    assert len(reparsed) == 1, (target.name, reparsed)
    assert isinstance(reparsed[0], Board), (target.name, reparsed)
    assert is_same_deal(reparsed[0].get_hands(BRIDGE), board.get_hands(BRIDGE)), target.name
    return reparsed[0], notes


def check_deals(data: bytes) -> int:
    """Check that each deal is legal, and survives a round trip through every format."""
    items = _read_items(data)
    for item in items[:3]:
        if isinstance(item, Diagnostic):
            assert item.line_number > 0
            assert item.message.isprintable()
            continue
        assert validate_hands(item.get_hands(BRIDGE)) == item.get_hands(BRIDGE)
        build_scene(build_viewpoint(edits.rotate_board(item, 1).board, Preferences().rules), Preferences())
        for target in FORMATS:
            with suppress(ExportError):
                _run_round_trip(item, target, ExportOptions(tricks=True))
    return len(items)


def _list_call_codes(game: Game) -> list[str]:
    return [annotated_call.call.code for annotated_call in game.auction.calls] if game.auction else []


def _list_card_names(game: Game) -> list[str]:
    return [str(annotated_card.card) for annotated_card in game.play.cards] if game.play else []


def _check_written_game(board: Board, target: Format) -> None:
    reparsed, notes = _run_round_trip(board, target, ExportOptions(game=True))
    if target.name not in _GAME_FORMAT_NAMES:
        return
    omission_text = " ".join(notes)
    if OptionalField.AUCTION.value not in omission_text:
        assert _list_call_codes(reparsed.game) == _list_call_codes(board.game), f"{target.name} changed the calls"
    if OptionalField.PLAY.value not in omission_text and OptionalField.UNSUPPORTED_PLAY.value not in omission_text:
        assert _list_card_names(reparsed.game) == _list_card_names(board.game), f"{target.name} changed the cards"


def _step_through(board: Board) -> None:
    workspace = Workspace(Preferences(), lambda _: None, lambda _: None)
    workspace.table.paste(board)
    workspace.replay_controller.enter()
    for steps in (1, 4, 9, 17, 1000, -1):
        workspace.replay_controller.step(steps)
        assert workspace.scene.play


def check_games(data: bytes) -> int:
    """Check that calls and cards, edited or not, survive a round trip unless the writer warns of their loss."""
    boards = [item for item in _read_items(data) if isinstance(item, Board)]
    rng = Random(data)  # one edit and one format for each input: all of them would leave a few inputs a second
    for board in boards[:2]:
        rotated_board = edits.rotate_board(board, rng.randint(1, 3)).board
        assert (_list_call_codes(rotated_board.game), _list_card_names(rotated_board.game)) == (
            _list_call_codes(board.game),
            _list_card_names(board.game),
        )
        variant = rng.choice((board, rotated_board, edits.with_note(board, "A new note")))
        with suppress(ExportError):
            _check_written_game(variant, rng.choice(_WEIGHTED_FORMATS))
        if rng.random() < 0.2:
            _step_through(variant)
            changes = UnsavedChanges((variant,), 0, None)
            assert _read_recovery(b"".join(recovery.write_recovery_file(changes))) == changes
    return len(boards)


def check_answers(data: bytes) -> int:
    """Check that each mistake is on a line of the answer, and that its deal can be displayed."""
    try:
        text = answers.decode_answer(data)
    except UncheckableAnswerError:
        return 0
    answers.detect_exercise(text)
    for rules in RULE_SETS.values():
        with suppress(UncheckableAnswerError):
            verdict = answers.check_answer(text, rules, [EXERCISE_INPUT])
            for mistake in verdict.mistakes:
                assert 1 <= mistake.line_number <= text.count("\n") + 2, mistake
            for deal in {verdict.first_deal, *(mistake.deal for mistake in verdict.mistakes[:3])}:
                if deal:
                    build_result_scene(deal, verdict, Preferences().with_rules(rules))
    return 1


def _read_recovery(data: bytes) -> UnsavedChanges:
    return run_to_completion(recovery.read_recovery_file(data))


def check_recovery(data: bytes) -> int:
    """Parse `data` as a recovery file, appending a valid checksum line so that mutations reach the parser."""
    checksummed_data = data + b"%% CardTable end %08x\n" % zlib.crc32(data)
    try:
        changes = _read_recovery(checksummed_data)
    except recovery.CorruptRecoveryFileError:
        return 0
    workspace = Workspace(Preferences(), lambda _: None, lambda _: None)
    if run_to_completion(workspace.loader.recover(recovery.read_recovery_file(checksummed_data))):
        assert workspace.title_names
    for board in (*changes.boards, *filter(None, [changes.edited_deal])):
        _step_through(board)
        with suppress(ExportError):
            b"".join(
                export_boards([board], Random(data).choice(_WEIGHTED_FORMATS), ExportOptions(game=True), lambda _: None)
            )
    assert _read_recovery(b"".join(recovery.write_recovery_file(changes))).boards == changes.boards
    return len(changes.boards)


def check_history(data: bytes) -> int:
    """Check that a history file is rejected or charted, with the general reader and with a valid checksum."""
    header, bracket, remainder = data.partition(b"[")
    checksummed_data = header + b"%% CRC-32 %08x\r\n" % zlib.crc32(bracket + remainder) + bracket + remainder
    hands = []
    for variant in (data, checksummed_data):
        with suppress(InvalidInputError):
            hands += hand_file.read_summaries(variant, "hand.pbn")
    compute_progress(hands)
    with suppress(InvalidInputError):
        _step_through(hand_file.read_boards(data)[0])
    return len(hands)


def check_conditions(data: bytes) -> int:
    """Check that an error's span is inside the text, and that formatted conditions parse to the same meaning."""
    text = data.decode("utf-8", "replace")
    try:
        conditions = parse_conditions(text)
    except ConditionSyntaxError as error:
        assert 0 <= error.span[0] <= error.span[1] <= len(text)
        return 0
    results = [matches_conditions(hands, without_makes(conditions)) for hands in _DEALS]
    matches_conditions((_DEALS[0][0], None, None, None), without_makes(conditions))
    formatted_text = format_conditions(conditions)
    if conditions and len(formatted_text) < 500:  # formatting can exceed the parser's length limit
        reparsed = parse_conditions(formatted_text)
        assert [matches_conditions(hands, without_makes(reparsed)) for hands in _DEALS] == results, formatted_text
    return len(conditions)


CHECKS: dict[str, Callable[[bytes], int]] = {
    "deals": check_deals,
    "games": check_games,
    "answers": check_answers,
    "recovery": check_recovery,
    "history": check_history,
    "conditions": check_conditions,
}
