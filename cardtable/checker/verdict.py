"""The result of checking a student's answer: the parsed hands and the mistakes."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from cardtable.checker.labels import Label
from cardtable.errors import InvalidInputError
from cardtable.formats.diagnostics import MAX_DIAGNOSTICS
from cardtable.localization import _, ngettext
from cardtable.model.cards import Card
from cardtable.model.seats import Seat
from cardtable.text_formatting import format_list


class UncheckableAnswerError(InvalidInputError):
    """The answer cannot be checked, because it or its input is unusable."""


class CardToken(NamedTuple):
    """A card in the answer. `card` is None for a token that resembles a card but is invalid."""

    card: Card | None
    text: str
    line_number: int
    start: int  # `start` and `end` are columns
    end: int


class PrintedHand(NamedTuple):
    label: Label
    seat: Seat
    line_number: int
    cards: tuple[CardToken, ...]

    @property
    def name(self) -> str:
        return self.label.display_name


class PrintedDeal(NamedTuple):
    name: str  # for display
    hands: tuple[PrintedHand, ...]
    dealer: Seat | None = None


class Mistake(NamedTuple):
    line_number: int
    message: str
    tokens: tuple[CardToken, ...] = ()
    deal: PrintedDeal | None = None
    kind: Hashable = None  # an untranslated key, equal for mistakes that one bug causes; None is never merged

    def with_deal(self, deal: PrintedDeal, include_name: bool) -> Mistake:
        message = _("{deal}: {message}").format(deal=deal.name, message=self.message) if include_name else self.message
        return self._replace(message=message, deal=deal)


def _format_merged_message(message: str, other_mistakes: list[Mistake]) -> str:
    count = len(other_mistakes)
    lines = list(dict.fromkeys(mistake.line_number for mistake in other_mistakes))
    if len(lines) == 1:
        template = ngettext(
            "{message} (and {count:,} more like it, on line {first})",
            "{message} (and {count:,} more like it, on line {first})",
            count,
        )
    elif len(lines) > 2 and lines[-1] - lines[0] == len(lines) - 1:
        template = ngettext(
            "{message} (and {count:,} more like it, on lines {first} to {last})",
            "{message} (and {count:,} more like it, on lines {first} to {last})",
            count,
        )
    else:
        template = ngettext(
            "{message} (and {count:,} more like it, on lines {lines})",
            "{message} (and {count:,} more like it, on lines {lines})",
            count,
        )
    return template.format(message=message, count=count, first=lines[0], last=lines[-1], lines=format_list(lines))


def _merge_similar_mistakes(mistakes: list[Mistake]) -> Iterator[Mistake]:
    """Yield `mistakes`, merging three or more of one `kind`. Two stay separate, since they may be a swap of cards."""
    mistakes_by_kind: dict[Hashable, list[Mistake]] = {}
    for index, mistake in enumerate(mistakes):
        mistakes_by_kind.setdefault(index if mistake.kind is None else mistake.kind, []).append(mistake)
    for group in mistakes_by_kind.values():
        if len(group) < 3:
            yield from group
        else:
            tokens = tuple(token for mistake in group for token in mistake.tokens)
            yield group[0]._replace(message=_format_merged_message(group[0].message, group[1:]), tokens=tokens)


@dataclass
class CheckResult:
    success_message: str  # shown if `mistakes` is empty
    first_deal: PrintedDeal | None = None
    mistakes: list[Mistake] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    suggested_hand_size: int | None = None  # set if all four hands have one size, which differs from the rules
    is_truncated: bool = False  # there may be mistakes beyond `mistakes`

    @property
    def is_correct(self) -> bool:
        return not self.mistakes

    def set_mistakes(self, mistakes: Iterable[Mistake]) -> None:
        by_line = attrgetter("line_number")
        sorted_mistakes = sorted(_merge_similar_mistakes(sorted(mistakes, key=by_line)), key=by_line)
        self.mistakes = sorted_mistakes[:MAX_DIAGNOSTICS]
        if len(sorted_mistakes) > MAX_DIAGNOSTICS:
            self.is_truncated = True


def extract_cards(tokens: Iterable[CardToken]) -> list[Card]:
    return [token.card for token in tokens if token.card]


def format_truncated_list(items: Iterable[object]) -> str:
    words = [str(item) for item in items]
    text = " ".join(words[:13])
    if (count := len(words) - 13) > 0:
        template = ngettext("{cards} and {count:,} more", "{cards} and {count:,} more", count)
        return template.format(cards=text, count=count)
    return text
