"""Reads plain text, which may mix decks, hands, diagrams and links with prose.

The first deals are tried in each language, and `RecordParser` parses the whole text in the one that fits best.
Hands that this language cannot read are tried in the others.
"""

from collections.abc import Iterator
from typing import NamedTuple

from cardtable.formats.diagnostics import HEARTBEAT, MAX_RECORD_SIZE, Diagnostic, ReadItem
from cardtable.formats.holdings import InvalidCardError, InvalidRankError
from cardtable.formats.source import Source, normalise_text
from cardtable.formats.text.records import RecordParser
from cardtable.formats.text.suitless_diagram import NoLegalDealError
from cardtable.formats.text.translation import TRANSLATIONS, Translation, count_known_words
from cardtable.localization import _
from cardtable.model.board import Board
from cardtable.model.hands import Hands

_SAMPLE_LENGTH = 16_000  # characters used for language detection
_SAMPLE_LINE_COUNT = 200
_LEADING_CONTEXT_LINES = 50  # lines of the sample that precede the first deal
_MAX_FAILED_RETRIES = 20  # consecutive; bounds the time for a file of invalid deals


def read_text(source: Source) -> Iterator[ReadItem]:
    english_parser = RecordParser(source, TRANSLATIONS[0], _LanguageRetry(source))
    items = iter(english_parser)
    while (first_item := next(items, None)) is HEARTBEAT:
        yield HEARTBEAT
    first_line = english_parser.first_line or _find_first_card_line(first_item, source)
    best_trial, *tied_trials = _select_best_trials(_extract_sample(source.text, first_line))
    if tied_trials:
        language, other_language = (_(trial.translation.language.name) for trial in (best_trial, tied_trials[0]))
        template = _(
            "this text gives one deal in {language} and another in {other_language}, so neither was read: "
            "write the ranks as A K Q J and the seats as N E S W"
        )
        yield Diagnostic(1, template.format(language=language, other_language=other_language))
    elif best_trial.translation is not TRANSLATIONS[0]:
        source.position = 0
        yield from RecordParser(source, best_trial.translation, _LanguageRetry(source))
    elif first_item:
        yield first_item
        yield from items


class _LanguageRetry:
    """A callable that parses an invalid deal's lines again in every language. Calls must be in line order."""

    def __init__(self, source: Source) -> None:
        self._text = source.text
        self._line_number = 1
        self._offset = 0  # of line `_line_number` in `_text`
        self._failure_count = 0

    def __call__(self, start_line: int, end_line: int, error: Diagnostic) -> Hands | None:
        """Return the one deal that the lines from `start_line` up to `end_line` give, or None."""
        if error.error_type not in (InvalidRankError, NoLegalDealError) or self._failure_count >= _MAX_FAILED_RETRIES:
            return None
        best, *tied_trials = _select_best_trials(self._text[self._seek_line(start_line) : self._seek_line(end_line)])
        hands = best.boards[0].fixed_hands if len(best.boards) == 1 and not best.errors and not tied_trials else None
        self._failure_count = 0 if hands else self._failure_count + 1
        return hands

    def _seek_line(self, line_number: int) -> int:
        """Return the offset at which line `line_number` starts."""
        for _line in range(line_number - self._line_number):
            self._offset = self._text.find("\n", self._offset) + 1 or len(self._text)
        self._line_number = line_number
        return self._offset


def _find_first_card_line(first_item: ReadItem | None, source: Source) -> int:
    """Return the line of `first_item` if it is a diagnostic, and otherwise the line of the first ♠."""
    return (
        first_item.line_number
        if isinstance(first_item, Diagnostic)
        else source.get_line_number(max(0, source.text.find("♠")))
    )


def _extract_sample(text: str, first_line: int) -> str:
    """Return the lines of `text` for language detection. They start shortly before `first_line`, the first deal."""
    skipped_lines = text[:MAX_RECORD_SIZE].split("\n", max(0, first_line - _LEADING_CONTEXT_LINES))[:-1]
    start = sum(map(len, skipped_lines)) + len(skipped_lines)
    return "\n".join(text[start : start + _SAMPLE_LENGTH].split("\n")[:_SAMPLE_LINE_COUNT])


class _TrialParse(NamedTuple):
    """The result of parsing the sample in one language."""

    translation: Translation
    boards: list[Board]
    errors: list[Diagnostic]

    @property
    def sort_key(self) -> tuple[int, ...]:
        """The trial's rank: more boards, then fewer errors, then fewer errors typical of a wrong language."""
        error_types = [error.error_type for error in self.errors]
        invalid_card_count = error_types.count(InvalidCardError) + error_types.count(InvalidRankError)
        return (
            len(self.boards),
            -len(self.errors) if self.boards else 0,
            -invalid_card_count if self.errors else -1,
            -error_types.count(NoLegalDealError),
        )


def _try_translation(sample: str, translation: Translation) -> _TrialParse:
    items = list(RecordParser(Source(sample), translation))
    boards = [item for item in items if isinstance(item, Board)]
    return _TrialParse(
        translation, boards, [item for item in items if isinstance(item, Diagnostic) and not item.is_warning]
    )


def _select_best_trials(sample: str) -> list[_TrialParse]:
    """Return the best trial parse of `sample`, followed by any equally good ones that give different deals."""
    english_trial = _try_translation(sample, TRANSLATIONS[0])
    if len(english_trial.boards) > len(english_trial.errors) * 10:
        return [english_trial]
    trials = [english_trial, *(_try_translation(sample, translation) for translation in TRANSLATIONS[1:])]
    best_key = max(trial.sort_key for trial in trials)
    if english_trial.sort_key == best_key:
        return [english_trial]
    word_counts = count_known_words(normalise_text(sample))
    best_trials = [trial for trial in trials if trial.sort_key == best_key]
    max_word_count = max(word_counts[trial.translation.language] for trial in best_trials)
    first_trial, *other_trials = (
        trial for trial in best_trials if word_counts[trial.translation.language] == max_word_count
    )
    # A trial with errors on other lines has parsed other deals, so it is not a tie.
    error_lines = [error.line_number for error in first_trial.errors]
    same_deals = (trial for trial in other_trials if [error.line_number for error in trial.errors] == error_lines)
    return [first_trial, *(trial for trial in same_deals if trial.boards != first_trial.boards)]
