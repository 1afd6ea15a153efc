"""Times the Progress view and the saving of one more hand, with 10,000 hands in the history, in CPU time."""

import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QDialog

from benchmarks.timing import print_row
from cardtable.gui.app import App
from cardtable.model.auction import AnnotatedCall, Auction
from cardtable.model.board import Board
from cardtable.model.calls import BIDS, PASS
from cardtable.model.cards import NEW_DECK
from cardtable.model.play import AnnotatedCard, Play
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import Seat
from cardtable.workspace.history import hand_file

HAND_COUNT = 10_000
_DISTINCT_GAME_COUNT = 200


def _generate_played_board(rng: Random, number: int) -> Board:
    """Return a board on which the dealer declares a random low contract, and the cards are random legal ones."""
    board = Board(tuple(rng.sample(NEW_DECK, len(NEW_DECK))), number=number).with_implied_metadata()
    hands, dealer, bid = board.get_hands(BRIDGE), board.effective_dealer, rng.choice(BIDS[:10])
    auction = Auction(dealer, (AnnotatedCall(bid), *3 * [AnnotatedCall(PASS)]))
    play = Play(dealer.offset_by(1), bid.strain.trumps)
    for _card in NEW_DECK:
        card = rng.choice(play.list_positions(hands)[-1].list_legal_cards())
        play = play._replace(cards=(*play.cards, AnnotatedCard(card)))
    board = board._replace(fixed_hands=hands).with_game(auction=auction, play=play)
    return board.with_record(board.game.with_derived_fields(hands))


def write_history(directory: Path, hand_count: int) -> None:
    rng = Random("benchmark")
    boards = [_generate_played_board(rng, index + 1) for index in range(min(hand_count, _DISTINCT_GAME_COUNT))]
    directory.mkdir(parents=True)
    for index in range(hand_count):
        finished_at = datetime(2020, 1, 1) + timedelta(hours=5 * index)
        board = hand_file.with_history_tags(rng.choice(boards), Seat.SOUTH, finished_at, is_first_try=True)
        board = hand_file.with_other_table(board, board.with_game(result=rng.randint(4, 10)).game)
        (directory / hand_file.generate_file_name(board, finished_at)).write_bytes(hand_file.serialise_hand(board))


def _time_opening(app: App) -> float:
    start = time.process_time()
    app.actions.by_name["progress"].trigger()
    while not isinstance(dialog := QApplication.activeModalWidget(), QDialog):
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    dialog.grab()
    seconds = time.process_time() - start
    dialog.reject()
    return seconds


def _time_saving(app: App, board: Board) -> float:
    start = time.process_time()
    app.workspace.hand_history.record_hand(board, Seat.SOUTH, True, board.game)
    return time.process_time() - start


def _time_reading(directory: Path) -> float:
    start = time.process_time()
    for path in directory.iterdir():
        path.read_bytes()
    return time.process_time() - start


def measure_history(directory: Path) -> None:
    rng = Random("new hands")
    saving_seconds = {}
    for hand_count in (10, HAND_COUNT):
        data_directory = directory / f"history-{hand_count}"
        write_history(data_directory / "history", hand_count)
        app = App(data_directory / "recovery")
        app.start()
        saving_seconds[hand_count] = median(_time_saving(app, _generate_played_board(rng, 1)) for _ in range(9))
        if hand_count == HAND_COUNT:
            opening_seconds = median(_time_opening(app) for _ in range(3))
            print_row("Progress with 10,000 hands", opening_seconds, _time_reading(data_directory / "history"))
        app.window.close()
    print_row("Keeping a hand after 10,000, against after 10", saving_seconds[HAND_COUNT], saving_seconds[10])
