"""The seeded random number generator. Users store seeds, so its output for a seed must never change."""

import os
import unicodedata
from collections.abc import Sequence
from hashlib import shake_256
from math import factorial

from cardtable.model.cards import NEW_DECK, Card, Deck


def generate_seed() -> str:
    return os.urandom(16).hex()


class SeededRandom:
    """A generator over SHAKE-256 of a seed and a counter, identical on every platform and Python version."""

    def __init__(self, seed: str) -> None:
        self._key = unicodedata.normalize("NFC", seed.strip()).encode("utf-8", "surrogatepass")
        self._draw_count = 0

    def draw_below(self, limit: int) -> int:
        """Return a uniform integer from 0 to `limit` - 1, by rejection sampling."""
        bit_count = (limit - 1).bit_length()
        while True:
            self._draw_count += 1
            digest = shake_256(self._draw_count.to_bytes(8, "big") + self._key).digest((bit_count + 7) // 8)
            number = int.from_bytes(digest, "big") >> (-bit_count % 8)
            if number < limit:
                return number

    def shuffle_cards(self, cards: Sequence[Card] = NEW_DECK) -> Deck:
        """Return a uniform permutation of `cards`, decoded from a single draw."""
        remaining_cards = list(cards)
        number = self.draw_below(factorial(len(remaining_cards)))
        shuffled_cards = []
        for count in range(len(remaining_cards), 0, -1):
            number, index = divmod(number, count)
            shuffled_cards.append(remaining_cards.pop(index))
        return tuple(shuffled_cards)
