"""Generates a PBN file like a club's: each board has an event, a site, a date and four player names."""

import random
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import product
from pathlib import Path

from cardtable.formats.options import ExportOptions
from cardtable.formats.pbn.write import write_pbn
from cardtable.model.board import Board, Tag
from cardtable.model.cards import NEW_DECK
from cardtable.model.game import Game

_BOARDS_PER_SESSION = 32
_FIRST_DAY = date(2001, 1, 1)
# Synthetic names, built from syllables so that there are many.
_WORDS = ["".join(parts).title() for parts in product(("ba", "ke", "lo", "mi", "ru", "ta"), repeat=3)]


def _generate_boards(count: int) -> Iterator[Board]:
    rng = random.Random(1)
    for position in range(count):
        session, index = divmod(position, _BOARDS_PER_SESSION)
        day = _FIRST_DAY + timedelta(session)
        tags = (Tag("Event", f"{day:%A} Pairs"), Tag("Site", "The Club Room"), Tag("Date", f"{day:%Y.%m.%d}"))
        players = tuple(" ".join(rng.sample(_WORDS, 2)) for _ in range(4))
        yield Board(
            tuple(rng.sample(NEW_DECK, 52)), number=index + 1, tags=tags, record=Game(players)
        ).with_implied_metadata()


def write_club_file(directory: Path, count: int) -> Path:
    path = directory / f"club-{count}.pbn"
    with path.open("wb") as stream:
        stream.writelines(write_pbn(_generate_boards(count), ExportOptions()))
    return path
