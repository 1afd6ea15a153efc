"""Parses the metadata beside a deal: the board number, the dealer and the vulnerability."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, NamedTuple

from cardtable.formats.diagnostics import Diagnostic, format_deal_name, quote_excerpt
from cardtable.formats.holdings import PUNCTUATION
from cardtable.formats.languages import ENGLISH, LANGUAGES, SEAT_WORDS, find_seat, index_words
from cardtable.formats.source import LineReader
from cardtable.localization import N_, _
from cardtable.model.board import Board
from cardtable.model.hands import Hands, InvalidDealError
from cardtable.model.seats import SEAT_BY_NAME, SEATS, Seat, Vulnerability

SEAT_REGEX = r"(?:north|east|south|west|[nesw])"
_VULNERABILITY_BY_NAME = {
    **dict.fromkeys(("NONE", "LOVE", "LOVEALL", "NIL", "NEITHER", "NOBODY", "O", "0", ""), Vulnerability.NONE),
    **{
        word.replace(" ", ""): Vulnerability.NONE
        for language in LANGUAGES
        for word in index_words(f"{language.nobody} noone")
    },
    **{word.replace(" ", ""): Vulnerability.ALL for language in LANGUAGES for word in index_words(language.everybody)},
    **{
        first + second: Vulnerability.NS if seat.is_north_south else Vulnerability.EW
        for language in LANGUAGES
        for names in (language.seat_words, language.seat_letters)
        for first, seat in names.items()
        for second, partner in names.items()
        if partner is seat.offset_by(2)
    },
    **dict.fromkeys(("ALL", "BOTH", "GAMEALL"), Vulnerability.ALL),
}
_LANGUAGE_BY_DEALER_WORD = {
    word: language
    for language in reversed(LANGUAGES)
    for word in index_words(f"{language.dealer} {language.dealing_verbs} {language.dealer_or_declarer}")
}
_DECLARER_WORDS = {word for language in LANGUAGES for word in index_words(language.dealer_or_declarer)}
_IDIOMS = [
    word
    for language in LANGUAGES
    for word in index_words(f"{language.nobody} {language.everybody}")
    if " " in word or "局" in word
]
_BOARD_WORDS = "donne|spel|étui|bricka|spil"
_VULNERABLE_WORDS = [word for language in LANGUAGES for word in index_words(language.vulnerable)]
# A fast pre-filter: every metadata declaration contains one of these keywords.
_KEYWORD_PATTERN = re.compile(
    "|".join([*_LANGUAGE_BY_DEALER_WORD, *_VULNERABLE_WORDS, *_IDIOMS, _BOARD_WORDS.upper(), r"BOARD|GAME|LOVE|/|\(D"])
)
_FROM_FIRST_SUIT = re.compile(r"(?:[♠♥♦♣]|(?<!\S)[SHDCxuvwª©¨§] ?(?:[AKQJT2-9]|10)++(?!\w)).*")
_CLAUSE_SEPARATOR = re.compile(r"[,;.|()]|\s[-/]\s|\s\s|\t")
_NOT_VULNERABLE = re.compile(
    r"\W*+(?:(?:both|all)(?: sides)?(?: are)? )?no[nt][ -]?vul(?:n|nerable)?\W*+(?:(?<=\s)north\W*+)?", re.IGNORECASE
)
_MAX_HEADING_WORDS = 5  # a longer line with no label is prose
_UNPARSED_HEADING_MESSAGES = {
    "dealer": N_("{subject} has the heading {text}, whose dealer is not understood: write Dealer: N, E, S or W"),
    "vulnerability": N_(
        "{subject} has the heading {text}, whose vulnerability is not understood: write Vul: None, NS, EW or All"
    ),
}


def _build_alternation(entries: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(index_words(' '.join(entries)), key=lambda word: (-len(word), word)))})"


@cache
def _compile_metadata_pattern() -> re.Pattern[str]:
    seat = rf"(?:{_build_alternation(SEAT_WORDS)}家?|[neswozvøö])"
    dealer = _build_alternation(f"{language.dealer} {language.dealer_or_declarer}" for language in LANGUAGES)
    deals = _build_alternation(language.dealing_verbs for language in LANGUAGES)
    vul = _build_alternation(language.vulnerable for language in LANGUAGES) + r"\b\.?"
    pair = (
        r"n ?[-/&]? ?[sz]|[sz][-/]?n|[eoøö] ?[-/&]? ?[wv]|e[-/]?o|o[-/]?e|(?-i:WE)(?! are| were)"
        rf"|{seat}(?: ?[-/&+] ?| and | ){seat}|南北|[东東]西"
    )
    all_or_none = _build_alternation(f"{language.nobody} {language.everybody}" for language in LANGUAGES)
    sides = rf"(?:love all|no[ -]one|{all_or_none}(?: sides?)?|{pair})"
    idiom = _build_alternation(word.replace(" ", "_") for word in _IDIOMS)
    # A value that another side or a lowercase word qualifies is not understood.
    value_end = (
        rf"(?: (?:in |en )?{vul}(?! ?:)| only\b| po\b)?+(?!(?:,| and| ?[&+/])? ?(?:{pair})\b(?! ?(?:[:0-9]|not?\b)))"
        rf"(?! (?!{dealer}|{seat}\b|board|\w+ ?:)(?-i:[a-z]{{2}}))"
    )
    board = rf"board|(?:{_BOARD_WORDS})" + r"(?= n?[°o]?\.? ?[0-9]+ *(?:$|[^\w ]| {2}|" + dealer + "))"
    return re.compile(
        rf"\b(?=\w)(?:(?:{board})\s{{0,3}}(?:no\.?|n°|#|:)?\s{{0,3}}(?P<number>[0-9]{{1,9}})\b"
        rf"|(?P<noun>{dealer})(?: is)?(?: ?:\s{{0,12}}|[\s:=.,;\"*-]{{1,4}})(?P<dealer>{seat})\b"
        rf"(?![-/&](?:{seat}|a)\b| or )"
        rf"|(?P<deals>{seat}) (?:is (?:the )?|\()?(?P<verb>{deals}|{dealer}(?! ?:)|(?<=\()D(?=\)))\b\)?"
        rf"|(?<!not )(?<!non[ -]){vul}(?: ?:\s{{0,12}}|[\s:=*-]{{0,4}}(?!{seat} {seat}))"
        rf"(?P<vulnerable>(?>{sides}\b)|we(?! ?\w)|-(?! ?\w)){value_end}"
        rf"|(?P<sides>{sides})(?:\s|(?=有局))(?:(?:is|are|was|were|in|en) )?{vul}(?! ?:)"
        rf"|(?P<game>n[-/]?s|e[-/]?w|north-south|east-west) game(?= *(?:$|[.,;/]| {{2}}|{dealer}))"
        rf"|game (?P<game_to>n[-/]?s|e[-/]?w)\b|(?P<idiom>love all|game all|{idiom})\b"
        rf"|(?P<short>{seat}) ?/ ?(?P<slashed>-|{all_or_none}|n-?[sz]|[eo]-?[wvo])(?= *$| {{2}}))",
        re.IGNORECASE,
    )


@cache
def _get_keyword_patterns() -> dict[str, re.Pattern[str]]:
    """Return the pattern of each metadata field's keywords, by field name."""
    dealer = _build_alternation(language.dealer for language in LANGUAGES)
    vulnerable = _build_alternation(language.vulnerable for language in LANGUAGES)
    return {
        "dealer": re.compile(rf"\b{dealer}\b(?!['’])|^\W*+(?-i:[NESW])\w{{0,5}} deals\b", re.IGNORECASE),
        "vulnerability": re.compile(rf"\b(?:non)?{vulnerable}\b", re.IGNORECASE),
    }


_PRINTALL_NUMBER_PATTERN = re.compile(r"([0-9]{1,9})\.")
_DEALER_WORD_PATTERN = re.compile(r"(dealer[\s:=]+)?([^\W\d]{1,9})[.:]?", re.IGNORECASE)
_IGNORED_CHARACTERS = PUNCTUATION + " \t"


@lru_cache(maxsize=64)
def parse_vulnerability(text: str) -> Vulnerability | None:
    return _VULNERABILITY_BY_NAME.get(re.sub(" AND | SIDES?|[-/&+ ]", "", text.upper()))


class LineMetadata(NamedTuple):
    """The metadata that one line declares."""

    remaining_text: str  # the line with the declarations replaced by spaces
    number: int | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None
    declarer: Seat | None = None  # after a word that means the dealer unless the dealer is also declared
    unparsed: tuple[str, ...] = ()  # the names of the fields whose values are not recognised


@lru_cache(maxsize=1024)
def parse_metadata(line: str) -> LineMetadata:
    """Parse the board number, the dealer and the vulnerability that `line` declares."""
    if not _KEYWORD_PATTERN.search(line.upper()):
        return LineMetadata(line)
    declared_fields: dict[str, Any] = {}
    conflicts: set[str] = set()

    def consume_match(match: re.Match[str]) -> str:
        fields = {name: value for name, value in _interpret_match(match).items() if value is not None}
        conflicts.update(name for name, value in fields.items() if declared_fields.get(name, value) != value)
        declared_fields.update(fields)
        return " " * len(match[0]) if fields else match[0]

    rest = _compile_metadata_pattern().sub(consume_match, line)
    heading_text = _FROM_FIRST_SUIT.sub("", rest)
    if _NOT_VULNERABLE.fullmatch(heading_text):
        declared_fields.setdefault("vulnerable", Vulnerability.NONE)
        rest = re.sub(r"(?i).*vul\w*\.?", lambda match: " " * len(match[0]), rest, count=1)
        heading_text = ""
    unparsed = [name for name, keyword in _get_keyword_patterns().items() if _is_heading(heading_text, keyword)]
    for attribute, name in (("dealer", "dealer"), ("vulnerable", "vulnerability")):
        if attribute in conflicts:
            del declared_fields[attribute]
            unparsed.append(name)
    return LineMetadata(rest, unparsed=tuple(unparsed), **declared_fields)


def _is_heading(text: str, keyword: re.Pattern[str]) -> bool:
    """Return whether `keyword` is a label in `text`, or starts or ends a clause of a text too short to be prose."""
    if any(re.match(r"[.*]{0,2} ?[:=]", text[match.end() : match.end() + 4]) for match in keyword.finditer(text)):
        return True
    if len(re.findall(r"\w[\w/-]*", text)) > _MAX_HEADING_WORDS:
        return False
    clauses = (clause.strip(_IGNORED_CHARACTERS) for clause in _CLAUSE_SEPARATOR.split(text))
    return any(
        match.start() == 0 or match.end() == len(clause) for clause in clauses for match in keyword.finditer(clause)
    )


def parse_bare_vulnerability(text: str) -> Vulnerability | None:
    """Return the vulnerability that `text` names without a label, such as "Both" or "N-S", and otherwise None."""
    name = text.strip(_IGNORED_CHARACTERS + ".")
    # Labels, or an auction's header.
    is_seat_list = re.fullmatch(rf"{SEAT_REGEX}\s+{SEAT_REGEX}|\w\s+\w", name, re.IGNORECASE)
    return parse_vulnerability(name) if 1 < len(name) < 30 and name[0].isalpha() and not is_seat_list else None


def _interpret_match(match: re.Match[str]) -> dict[str, int | Vulnerability | None]:
    """Return the LineMetadata fields that `match` declares, with None for an unrecognised value."""
    if match["number"]:
        return {"number": int(match["number"])}
    if word := (match["dealer"] or match["deals"] or "").upper().removesuffix("家"):
        keyword = (match["noun"] or match["verb"]).upper()
        language = _LANGUAGE_BY_DEALER_WORD.get(keyword, ENGLISH)
        seat = language.seat_letters.get(word, None if word in "OZVØÖ" else find_seat(word))
        return {"declarer" if keyword in _DECLARER_WORDS else "dealer": seat}
    vulnerable = parse_vulnerability(match[str(match.lastgroup)])
    return {"vulnerable": vulnerable, "dealer": find_seat(match["short"] or "")} if vulnerable else {}


@dataclass(slots=True)
class Heading:
    """The metadata declared since the previous deal, which applies to the next one."""

    position: int  # of the next deal in its file, from 1
    number: int | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None
    labelled_dealer: Seat | None = None  # follows a dealer keyword; for hands, it overrides a seat alone on a line
    dealer_line: int = 0  # the number of a line with only a dealer, which a deck must follow
    invalid_dealer_error: Diagnostic | None = None  # reported only if a deck follows
    unparsed_cards_error: Diagnostic | None = None  # for the first line of cards in no known layout
    unparsed: dict[str, tuple[int, str]] = field(default_factory=dict)  # line number and text, by field name
    has_terminator: bool = False  # the closing # is on this deal's last line

    def build_error(self, line_number: int, error: InvalidDealError) -> Diagnostic:
        """Return the diagnostic for `error`, with this deal as its subject."""
        return Diagnostic.from_error(line_number, error, format_deal_name(self.number, self.position))

    def build_board(self, hands: Hands) -> Board:
        dealer = self.dealer if self.labelled_dealer is None else self.labelled_dealer
        return Board(
            fixed_hands=hands, dealer=dealer, number=self.number, vulnerable=self.vulnerable
        ).with_implied_metadata()

    def find_unparsed(self, has_hands: bool = True) -> Diagnostic | None:
        """Return the error for an unrecognised heading, or None if another heading declares the same field.

        A deck has no vulnerability, so that field counts only if `has_hands` is true.
        """
        is_declared = {"dealer": self.dealer is not None, "vulnerability": bool(self.vulnerable) or not has_hands}
        for name, (line_number, text) in self.unparsed.items():
            if not is_declared[name]:
                error = InvalidDealError(_(_UNPARSED_HEADING_MESSAGES[name]), text=quote_excerpt(text))
                return self.build_error(line_number, error)
        return None

    def merge_trailing(self, trailing: Heading, board: Board) -> Board:
        """Return `board` with the metadata of `trailing`, the text below it, that this heading does not declare."""
        self.unparsed = trailing.unparsed | self.unparsed
        if self.dealer is None and trailing.dealer is not None:
            self.dealer = trailing.dealer
            board = board._replace(dealer=self.dealer)
        self.vulnerable = self.vulnerable or trailing.vulnerable
        return board._replace(vulnerable=self.vulnerable or board.vulnerable)

    def consume_metadata(self, line: str, line_number: int) -> str:
        """Record the metadata in `line`, and return the line with it replaced by spaces."""
        metadata = parse_metadata(line)
        if metadata.number and metadata.number != self.number and self.number:
            self.unparsed.clear()  # those headings were another board's
        self.number = metadata.number or self.number
        self.dealer = next(
            (seat for seat in (metadata.dealer, self.dealer, metadata.declarer) if seat is not None), None
        )
        self.labelled_dealer = self.labelled_dealer if metadata.dealer is None else metadata.dealer
        self.vulnerable = metadata.vulnerable or self.vulnerable
        for name in metadata.unparsed:
            self.unparsed[name] = line_number, " ".join(_FROM_FIRST_SUIT.sub("", line).split())
        return metadata.remaining_text

    def consume_lines(self, lines: LineReader, count: int) -> None:
        """Consume `count` lines of a diagram, and record the metadata in its corners."""
        for line_number, line in enumerate(lines.peek_lines(count), start=lines.line_number):
            self.consume_metadata(line, line_number)
        lines.line_number += count

    def consume_title(self, line: str, line_number: int) -> None:
        """Record any dealer or other metadata in `line`, which starts no deal."""
        stripped_line = line.strip(_IGNORED_CHARACTERS)
        if (dealer := parse_dealer_line(stripped_line)) is not None:
            self.consume_metadata(line, line_number)
            self.dealer, self.dealer_line = dealer, line_number
            self.invalid_dealer_error = None  # that word was not a dealer, since this line starts a new deck
        elif number_match := _PRINTALL_NUMBER_PATTERN.fullmatch(stripped_line):
            self.number = int(number_match[1]) or self.number
        elif (
            len(stripped_line) < 30
            and " " not in stripped_line
            and (vulnerable := parse_bare_vulnerability(stripped_line))
        ):
            self.vulnerable = self.vulnerable or vulnerable
        elif self.consume_metadata(line, line_number) == line and (word := _find_mistyped_dealer(stripped_line)):
            template = _("deal {number} names {text} as its dealer: use N, E, S or W")
            message = template.format(number=self.position, text=quote_excerpt(word))
            self.invalid_dealer_error = Diagnostic(line_number, message, columns=(0, len(line)))


def _find_mistyped_dealer(line: str) -> str:
    match = _DEALER_WORD_PATTERN.fullmatch(line)
    return match[2] if match and (match[1] or is_mistyped_seat(match[2].upper())) else ""


def parse_dealer_line(line: str) -> Seat | None:
    """Return the seat if `line` is only a seat, optionally after "Dealer"; otherwise None."""
    match = _DEALER_WORD_PATTERN.fullmatch(line.strip(_IGNORED_CHARACTERS))
    return SEAT_BY_NAME.get(match[2].upper()) if match else None


def is_mistyped_seat(word: str) -> bool:
    """Return whether `word` is a single letter, or a seat name with letters swapped, dropped or doubled."""
    return len(word) == 1 or any(
        word[0] == seat.letter and set(word) <= set(seat.name) and len(set(word)) >= len(seat.name) - 1
        for seat in SEATS
        if abs(len(word) - len(seat.name)) <= 1
    )
