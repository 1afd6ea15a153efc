"""The check command. Mistakes go to standard output, and errors that prevent checking to standard error."""

from argparse import Namespace

from cardtable.atomic_file import describe_read_error
from cardtable.checker.answers import check_answer, decode_answer, read_input
from cardtable.checker.verdict import CheckResult, UncheckableAnswerError
from cardtable.cli.arguments import build_rules
from cardtable.cli.inputs import format_input_name, read_input_bytes
from cardtable.cli.streams import print_stderr, print_stdout
from cardtable.formats.diagnostics import DiagnosticLog, sanitise_text
from cardtable.formats.reading import InputFormatError
from cardtable.model.board import Board

_EXIT_CORRECT, _EXIT_INCORRECT, _EXIT_NOT_CHECKED = 0, 1, 2
_BAD_INPUT_MESSAGE = "the fault is in the input, not in the answer"


def _read_text(file: str) -> str:
    try:
        return decode_answer(read_input_bytes(file))
    except OSError as error:
        raise UncheckableAnswerError(
            f"{format_input_name(file)} cannot be read: {describe_read_error(error)}"
        ) from None
    except (InputFormatError, UncheckableAnswerError) as error:
        raise UncheckableAnswerError(f"{format_input_name(file)}: {error}") from None


def _read_boards(file: str) -> list[Board]:
    name = format_input_name(file)
    try:
        boards, diagnostics = read_input(_read_text(file))
    except InputFormatError as error:
        raise UncheckableAnswerError(f"{name}: {error}") from None
    log = DiagnosticLog()
    for diagnostic in diagnostics:
        if log.add(diagnostic):
            print_stderr(diagnostic.format_with_location(name))
    if log.error_count:
        raise UncheckableAnswerError(_BAD_INPUT_MESSAGE)
    return boards


def _print_report(verdict: CheckResult, name: str) -> None:
    if verdict.is_correct:
        print_stdout(f"{name} is right: {verdict.success_message}\n")
    else:
        print_stdout(
            "".join(f"{name}:{mistake.line_number}: {sanitise_text(mistake.message)}\n" for mistake in verdict.mistakes)
        )
    for note in verdict.notes:
        print_stderr(f"cardtable: note: {note}")
    if size := verdict.suggested_hand_size:
        cards = "1 card" if size == 1 else f"{size} cards"
        print_stderr(f"cardtable: note: if your exercise deals {cards} each, give --cards {size}")
    if verdict.is_truncated:
        print_stderr("cardtable: note: only the first mistakes are listed")


def run_check(arguments: Namespace) -> int:
    try:
        boards = [] if arguments.input is None else _read_boards(arguments.input)
        verdict = check_answer(_read_text(arguments.answer), build_rules(arguments), boards)
    except UncheckableAnswerError as error:
        print_stderr(f"cardtable: not checked: {error}")
        return _EXIT_NOT_CHECKED
    _print_report(verdict, format_input_name(arguments.answer))
    return _EXIT_CORRECT if verdict.is_correct else _EXIT_INCORRECT
