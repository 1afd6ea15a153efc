"""The double-dummy review of a game: declarer's tricks after each card, and the cards that cost a trick."""

from typing import Final, Literal, NamedTuple

from cardtable.localization import _, ngettext, pgettext
from cardtable.model.cards import Card
from cardtable.model.seats import Seat
from cardtable.text_formatting import format_list, join_sentences

type Verdict = Literal["", "mistake", "unlucky"]  # also JSON values and CSS classes
MISTAKE: Final = "mistake"
UNLUCKY: Final = "unlucky"


class PlayError(NamedTuple):
    card_index: int  # among the cards played
    seat: Seat
    card: Card
    cost: int  # in tricks, to its player's side
    better_cards: tuple[Card, ...]  # the legal cards that would have cost nothing
    verdict: Verdict = ""  # empty until the card has been judged by what its player could see
    explanation: str = ""  # of the verdict, as a whole sentence: "South's ♠Q was right on the odds, and lost to…"

    @property
    def description(self) -> str:
        """A sentence that gives the card's double-dummy cost."""
        if self.better_cards:
            template = ngettext(
                "Trick {number}: {seat}'s {card} gave away a trick; the {better_cards} would not",
                "Trick {number}: {seat}'s {card} gave away {count} tricks; the {better_cards} would not",
                self.cost,
            )
        else:
            template = ngettext(
                "Trick {number}: {seat}'s {card} gave away a trick",
                "Trick {number}: {seat}'s {card} gave away {count} tricks",
                self.cost,
            )
        return template.format(
            number=self.card_index // 4 + 1,
            seat=self.seat.display_name,
            card=self.card,
            count=self.cost,
            better_cards=format_list(self.better_cards, max_items=4, conjunction="or"),
        )

    @property
    def verdict_description(self) -> str:
        """The explanation with its trick number, or `description` if there is no verdict."""
        if not self.verdict:
            return self.description
        return _("Trick {number}: {explanation}").format(number=self.card_index // 4 + 1, explanation=self.explanation)

    @property
    def verdict_symbol(self) -> str:
        return "≈" if self.verdict == UNLUCKY else "✗"

    @property
    def verdict_label(self) -> str:
        """The verdict's symbol and translated name: "✗ Mistake"."""
        name = pgettext("verdict", "Unlucky") if self.verdict == UNLUCKY else pgettext("verdict", "Mistake")
        return f"{self.verdict_symbol} {name}"

    @property
    def labelled_description(self) -> str:
        """`verdict_description`, after `verdict_label` if there is a verdict."""
        return f"{self.verdict_label}. {self.verdict_description}" if self.verdict else self.description


class Review(NamedTuple):
    optimal_tricks: tuple[int, ...]  # declarer's double-dummy total, before the lead and after each card
    play_errors: tuple[PlayError, ...]

    @property
    def summary(self) -> str:
        count = self.optimal_tricks[0]
        template = ngettext(
            "At best play declarer takes {count} trick", "At best play declarer takes {count} tricks", count
        )
        return join_sentences(template.format(count=count), self._summarise_errors())

    def _summarise_errors(self) -> str:
        count = len(self.play_errors)
        if not count:
            return _("No card gave one away")
        summary = ngettext("{count} card cost a trick or more", "{count} cards cost a trick or more", count)
        if not self.is_judged:
            return summary.format(count=count)
        mistake_count = sum(play_error.verdict == MISTAKE for play_error in self.play_errors)
        unlucky_count = count - mistake_count
        mistakes = ngettext("{count} mistake", "{count} mistakes", mistake_count) if mistake_count else _("no mistake")
        unlucky = ngettext("{count} unlucky", "{count} unlucky", unlucky_count) if unlucky_count else _("none unlucky")
        items = mistakes.format(count=mistake_count), unlucky.format(count=unlucky_count)
        return f"{summary.format(count=count)}: {', '.join(items)}"

    @property
    def is_judged(self) -> bool:
        """Whether every play error has a verdict; true if there are none."""
        return all(play_error.verdict for play_error in self.play_errors)
