"""The stats command, which counts the valid deals even if others are invalid."""

import sys
from argparse import Namespace

from cardtable.analysis.statistics.report import format_json_report, format_text_report
from cardtable.analysis.statistics.summary import evaluate_fairness, summarise_tally
from cardtable.analysis.statistics.tally import Tally
from cardtable.cli.inputs import iter_valid_boards, open_input
from cardtable.cli.streams import print_stderr, print_stdout
from cardtable.formats.diagnostics import DiagnosticLog
from cardtable.localization import suspend_translations
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import Seat

_FORMATTERS = {"text": format_text_report, "json": format_json_report}


@suspend_translations()
def run_stats(arguments: Namespace) -> int:
    if sys.stdout is None:
        print_stderr("cardtable: standard output is closed")
        return 1
    log = DiagnosticLog()
    tally = Tally()
    source = open_input(arguments.file, Seat.NORTH, output=None)
    for board in iter_valid_boards(source.items, arguments.file, log):
        tally.add(board.get_hands(BRIDGE))
    summary = summarise_tally(tally)
    for note in summary.notes:
        print_stderr(f"cardtable: note: {note}")
    print_stdout(_FORMATTERS[arguments.to](summary, evaluate_fairness(summary)))
    return 1 if log.error_count else 0
