"""Stratified sampling: selects a few representative layouts from many, since dealing is far faster than solving."""

from collections import Counter
from collections.abc import Sequence

from cardtable.engine.card_play.layouts import LayoutSampler
from cardtable.model.cards import QUEEN, SUITS
from cardtable.model.hands import Hands
from cardtable.model.seats import Seat
from cardtable.tasks import Task

_OVERSAMPLING_FACTOR = 4  # layouts dealt for each that is picked

_Feature = tuple[int, ...]


def _extract_features(layout: Hands, hidden_seats: Sequence[Seat]) -> list[_Feature]:
    """Return the features to stratify by: the holder of each high honour, and each hidden hand's suit lengths."""
    features: list[_Feature] = []
    for seat in hidden_seats:
        hand = layout[seat] or ()
        suits = [card.suit for card in hand]
        features += [(seat, card.suit, -card.rank) for card in hand if card.rank >= QUEEN]
        features += [(seat, suit, suits.count(suit)) for suit in SUITS]
    return features


class StratifiedLayoutSampler(LayoutSampler):
    """A sampler in which each finesse and each break has close to its true frequency."""

    def deal(self, count: int) -> Task[list[Hands]]:
        candidates = yield from super().deal(count * _OVERSAMPLING_FACTOR)
        features = [_extract_features(layout, self._state.hidden_seats) for layout in candidates]
        feature_counts = Counter(feature for layout_features in features for feature in layout_features)
        deficits: Counter[_Feature] = Counter()  # how under-represented each feature is among the selected layouts
        remaining_indices = list(range(len(candidates)))
        selected_layouts = []
        for _ in range(count):
            deficits.update(feature_counts)
            best_index = max(remaining_indices, key=lambda index: sum(map(deficits.__getitem__, features[index])))
            remaining_indices.remove(best_index)
            selected_layouts.append(candidates[best_index])
            deficits.subtract(dict.fromkeys(features[best_index], len(candidates)))
            yield None
        return selected_layouts
