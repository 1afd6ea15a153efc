"""Times the solver against the same calls made directly to endplay."""

import time
from contextlib import closing
from pathlib import Path
from random import Random

from PySide6.QtCore import QEventLoop
lazy from endplay.dds import solve_board
lazy from endplay.types import Deal, Denom, Player

import cardtable
from cardtable.analysis.solver import Solver
from cardtable.gui.main_window.jobs import TaskRunner
from cardtable.model.calls import Strain
from cardtable.model.cards import NEW_DECK, SUITS
from cardtable.model.play import Position
from cardtable.model.seats import SEATS, Seat


def _format_pbn_deal(hands: list[list[str]]) -> str:
    dotted = (".".join("".join(code[1] for code in hand if code[0] == suit) for suit in "SHDC") for hand in hands)
    return "N:" + " ".join(dotted)


def read_baseline_games(path: Path) -> list[tuple[str, str, str, list[str]]]:
    """Return the hands, strain, leader and cards of each game in `path` that has play."""
    games = []
    for deal in cardtable.deal(path.read_bytes(), game=True):
        game = deal["game"]
        if game["play"]:
            games.append((_format_pbn_deal(list(deal["hands"].values())), game["trumps"], game["leader"], game["play"]))
    return games


def _time_in_window(solver: Solver, position: Position) -> float:
    loop = QEventLoop()
    task = TaskRunner(loop)
    task.ended.connect(loop.quit)
    start = time.perf_counter()
    task.start(solver.solve_card_values(position))
    loop.exec()
    return time.perf_counter() - start


def time_card_values(deal_count: int, card_count: int) -> list[tuple[float, float]]:
    """Return (our seconds, endplay's) after each of the first `card_count` cards. Both solve the lead beforehand."""
    rng = Random("benchmark")
    pairs = []
    with closing(Solver()) as solver:
        for _ in range(deal_count):
            deck = rng.sample(NEW_DECK, 52)
            hands = tuple(tuple(deck[seat::4]) for seat in SEATS)
            position = Position.from_hands(hands, rng.choice([*SUITS, None]), Seat.WEST)
            text = _format_pbn_deal([[card.code for card in hand] for hand in hands])
            deal = Deal(text, first=Player.west, trump=Denom.find(Strain.from_trumps(position.trumps).code))
            _time_in_window(solver, position)
            solve_board(deal)
            for _ in range(card_count):
                card = rng.choice(position.list_legal_cards())
                position = position.with_card(card)
                deal.play(card.code)
                start = time.perf_counter()
                solve_board(deal)
                baseline_seconds = time.perf_counter() - start
                pairs.append((_time_in_window(solver, position), baseline_seconds))
    return pairs
