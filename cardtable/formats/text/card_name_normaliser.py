"""Normalises card and seat names in any language to the parser's notation: ♠A and North."""

import re
from functools import cache, lru_cache

from cardtable.formats.holdings import JOKER
from cardtable.formats.languages import ENGLISH, LANGUAGES, SEAT_WORDS, find_seat, index_words
from cardtable.formats.lin.links import LINK_PATTERN
from cardtable.formats.text.deck_rows import split_words
from cardtable.model.cards import CARD_BY_NOTATION

SUIT_WORDS = {word: "♠♥♦♣"[index] for language in LANGUAGES for word, index in index_words(language.suits).items()}
_SUIT_BY_TOKEN = {**SUIT_WORDS, **dict(zip("SHDC♠♥♦♣", "♠♥♦♣" * 2, strict=True))}
_RANK_WORDS = {
    word: "AKQJT98765432"[index] for language in LANGUAGES for word, index in index_words(language.rank_words).items()
}
_RANK_BY_TOKEN = {
    **_RANK_WORDS,
    **{letter: letter for letter in "AKQJT98765432"},
    **{"1": "A", "10": "T", "11": "J", "12": "Q", "13": "K", "14": "A"},
}
_NON_ENGLISH_SEAT_WORDS = SEAT_WORDS - set(ENGLISH.seat_words)
_STOP_WORDS = {"OF", "DE", "DI", "THE", "AND", "CARD", "RANK", "SUIT", "VALUE", "FACE", "NAME"}
# The part of a line before its cards: "Player 1:", "Deck =", "12." or "Card 12".
_LINE_PREFIX_PATTERN = re.compile(
    r"(?P<count>\s*+(?:card ?#?[0-9]{1,2}\b[.):]?|#?[0-9]{1,2} ?[.):](?![0-9])))|[^:=\[({<]{0,80}[:=]"
    r"|\s*+(?:player|hand) ?[0-9]{1,2}(?: (?:has|gets|holds))?|",
    re.IGNORECASE,
)
_TOKEN_PATTERN = re.compile(r"[^\W\d_]+|[0-9]+|[♠♥♦♣]")
_HOLDING_PATTERN = re.compile("(?:KN|[AKQJTRDVBHFEWX])+|VOID")
_PAIR_PATTERN = re.compile(r"""[(\[{][^()\[\]{},]{1,20},[^()\[\]{},]{1,20}[)\]}]| of (?<=\w of )[♠♥♦♣SHDC]""")
_ENUM_VALUE_PATTERN = re.compile(r": (?<=[A-Za-z]: )[^<>]{1,12}>")  # <Suit.HEARTS: 2>
_JOKER_PATTERN = re.compile(
    r"(?=[rblsj🃏🂿🃟])(?:\b(?:red|black|big|little|small)\W{1,4})?(?:\bjoker(?: ?[12](?![\w♠♥♦♣]))?\b|\bJKR?\b|[🃏🂿🃟])"
    r"(?:\W{1,4}(?:none|red|black)\b)?",
    re.IGNORECASE,
)
_UNICODE_CARD_TRANSLATION = {
    0x1F0A0 + 16 * row + column: f"{suit}{rank} "
    for row, suit in enumerate("♠♥♦♣")
    for column, rank in enumerate("A23456789TJ QK", start=1)
    if rank != " "
}
_PLAYER_PATTERN = re.compile(
    r"^(\W{0,8})(?:(?:hand (?:of|for) )?player|hand|joueur|spieler|speler)[ _#]{0,2}([0-9]{1,2})"
    r"(?:(?:['’]s)? (?:hand|cards)| has| gets| holds)?\b['\"]?",
    re.IGNORECASE,
)
_POSSESSIVE_SEAT_PATTERN = re.compile(
    r"^(\W{0,8}(?:north|east|south|west))(?:['’]s)? (?:hand|cards)(?= ?:)", re.IGNORECASE
)
_DICT_KEY_PATTERN = re.compile(r"""['"](player ?[0-9]{1,2}|north|east|south|west)['"]:""", re.IGNORECASE)
# One card over several lines: a pair in brackets, or "Ace of Spades" where a paragraph wraps.
_MULTILINE_CARD_PATTERN = re.compile(
    r"""[{\[]\n[^\n{}\[\]]{1,60},\n[^\n{}\[\],]{1,60}\n *+[}\]],?"""
    r"""|(?=[ \n])(?<=\w)(?: of ?\n| ?\nof )(?:spade|heart|diamond|club)s?,?""",
    re.IGNORECASE,
)
_SYMBOL_FONT_MARKS = ("xuvw", "ª©¨§", "\uf0aa\uf0a9\uf0a8\uf0a7")  # symbol fonts' characters for ♠ ♥ ♦ ♣
_SYMBOL_FONT_HAND_PATTERN = re.compile(
    "|".join(r"[A-Z0-9 -]{0,30}+".join([rf"{marks[0]}(?<!\w.)", *marks[1:]]) for marks in _SYMBOL_FONT_MARKS)
)
_SYMBOL_FONT_TRANSLATION = str.maketrans("".join(_SYMBOL_FONT_MARKS), "♠♥♦♣" * len(_SYMBOL_FONT_MARKS))
_ANSI_COLOUR_PATTERN = re.compile(r"\x1b\[[0-9;]{0,20}m")
_CARD_WORDS = {*SUIT_WORDS, *_RANK_WORDS, *index_words("joker/jk/jkr")}
_LABEL_WORDS = set(index_words("hand/cards player/joueur/spieler/speler"))
_ALL_WORDS = _CARD_WORDS | _LABEL_WORDS | _NON_ENGLISH_SEAT_WORDS
_NON_ASCII_PATTERN = re.compile(r"[^\x00-\x7f♠♥♦♣]")
_REWRITE_TRIGGER_PATTERN = re.compile(
    "|".join(pattern.pattern for pattern in (_NON_ASCII_PATTERN, _PAIR_PATTERN, _SYMBOL_FONT_HAND_PATTERN)) + "|':|\":"
)
_DECKS_ONLY_PATTERN = re.compile(r"(?:[SHDCAKQJT0-9 \n#]++|[NEW]\n)*+")


@cache
def _compile_suit_word_pattern() -> re.Pattern[str]:
    latin = "|".join(word for word in SUIT_WORDS if word[0].isascii())
    chinese = "|".join(word for word in SUIT_WORDS if not word[0].isascii() and len(word) > 1)
    initials = "".join(word for word in SUIT_WORDS if len(word) == 1)  # these also occur in other words
    ranks = r"(?-i:[AKQJTRDVBHFEW2-9]|10|Kn)++(?!\w)|-(?!\w)|void\b"
    return re.compile(
        rf"\b(?:{latin})\b(?: ?:(?= *(?:{ranks}|$| ))|(?= +(?:{ranks})))|(?:{chinese}):?"
        rf"|(?<![一-鿿])[{initials}](?![一-鿿]):?",
        re.IGNORECASE,
    )


@cache
def _compile_seat_label_pattern() -> re.Pattern[str]:
    """Compile a pattern for a seat name used as a label, since "est" and "sur" are also ordinary words."""
    seat_words = "|".join(sorted(_NON_ENGLISH_SEAT_WORDS))
    lookahead = rf"\s*+(?:$|[:=(♠♥♦♣])|\s\s|\t| (?:{'|'.join(sorted(SEAT_WORDS))})\b"
    return re.compile(rf"(?<![\w/'’-])(?-i:(?![a-z])|^)({seat_words})家?(?={lookahead})", re.IGNORECASE)


@lru_cache(maxsize=1)  # the start of a text is tried in each language
def normalise_card_names(text: str) -> str:
    """Return `text`, with its line numbers kept, with suit symbols, English seats and one character per joker."""
    if _DECKS_ONLY_PATTERN.fullmatch(text) and "JK" not in text:
        return text
    text = _ANSI_COLOUR_PATTERN.sub("", text)
    text = _MULTILINE_CARD_PATTERN.sub(lambda card: card[0].replace("\n", " ") + "\n" * card[0].count("\n"), text)
    return "\n".join(map(cache(_normalise_line), text.split("\n")))


def _normalise_line(line: str) -> str:
    """Normalise `line`. For speed, each substitution runs only if the line contains one of its keywords."""
    words = _split_words(line)
    if (
        (_ALL_WORDS.isdisjoint(words) and not _REWRITE_TRIGGER_PATTERN.search(line))
        or len(line) > 10_000
        or LINK_PATTERN.search(line)
    ):
        return line
    if len(parts := _DICT_KEY_PATTERN.split(line)) > 3:
        return " ".join(map(_normalise_line, [parts[0], *map("{}:{}".format, parts[1::2], parts[2::2])]))
    line = _SYMBOL_FONT_HAND_PATTERN.sub(lambda hand: hand[0].translate(_SYMBOL_FONT_TRANSLATION), line)
    if _NON_ASCII_PATTERN.search(line):
        words = list(_ALL_WORDS)  # it may have no spaces between its words
    if not _LABEL_WORDS.isdisjoint(words):
        line = _PLAYER_PATTERN.sub(r"\1Player \2", _POSSESSIVE_SEAT_PATTERN.sub(r"\1", line))
    if not _CARD_WORDS.isdisjoint(words) or _PAIR_PATTERN.search(line):
        line = _convert_cards_to_symbols(line)
    if not SUIT_WORDS.keys().isdisjoint(words):
        line = _compile_suit_word_pattern().sub(lambda word: SUIT_WORDS.get(word[0].upper().strip(" :"), word[0]), line)
    return (
        line if _NON_ENGLISH_SEAT_WORDS.isdisjoint(words) else _compile_seat_label_pattern().sub(_translate_seat, line)
    )


def _convert_cards_to_symbols(line: str) -> str:
    line = line.translate(_UNICODE_CARD_TRANSLATION)
    normalised_line = _JOKER_PATTERN.sub(JOKER, line)
    prefix_match = _LINE_PREFIX_PATTERN.match(normalised_line)
    assert prefix_match  # its last branch matches any line
    for start in dict.fromkeys((prefix_match.end(), 0)):
        if (cards := _convert_card_words(normalised_line[start:])) is not None:
            return ("" if prefix_match["count"] else normalised_line[:start]) + cards
    return line


def _split_words(text: str) -> list[str]:
    return _TOKEN_PATTERN.findall(text.replace("Of", " ").upper())  # AceOfSpades


def _translate_seat(label: re.Match[str]) -> str:
    seat = find_seat(label[1])
    return label[0] if seat is None else seat.full_name


def _convert_card_words(text: str) -> str | None:
    """Return `text` as card codes, or None unless it contains only jokers and pairs of a rank and a suit."""
    words = [word for word in _split_words(_ENUM_VALUE_PATTERN.sub("", text)) if word not in _STOP_WORDS]
    if JOKER in text and all(word in CARD_BY_NOTATION for word in split_words(text)):
        return text
    has_card_words = any(word in SUIT_WORDS or word in _RANK_WORDS for word in words if word != "AS")
    if not words or len(words) % 2 or not (has_card_words or _PAIR_PATTERN.search(text)):
        return None
    suit_first_score = sum(word in _SUIT_BY_TOKEN for word in words[::2]) + sum(
        word in _RANK_BY_TOKEN for word in words[1::2]
    )
    suits, ranks = (words[::2], words[1::2]) if suit_first_score * 2 >= len(words) else (words[1::2], words[::2])
    invalid_words = [word for word in suits if word not in _SUIT_BY_TOKEN] + [
        word for word in ranks if word not in _RANK_BY_TOKEN
    ]
    if len(invalid_words) > max(1, len(suits) // 4) or not all(map(_is_possible_misspelling, invalid_words)):
        return None
    cards = list(map(_format_card, suits, ranks))
    indent = text.removesuffix(text.lstrip())  # distinguishes West from East in a diagram
    return (indent or " ") + " ".join([*cards, *JOKER * text.count(JOKER)]) + " #" * text.rstrip().endswith("#")


def _is_possible_misspelling(word: str) -> bool:
    """Return whether `word` may be a misspelt rank or suit, and not a holding or a seat, as in "Spades AKQ"."""
    is_known = (
        word in SEAT_WORDS or word in _SUIT_BY_TOKEN or word in _RANK_BY_TOKEN or _HOLDING_PATTERN.fullmatch(word)
    )
    return not is_known and bool(re.fullmatch("[A-ZÀ-Ž]{2,20}", word))


def _format_card(suit: str, rank: str) -> str:
    """Return the card's symbol and rank letter, or the invalid word in the brackets of MISSPELT_CARD_PATTERN."""
    if suit in _SUIT_BY_TOKEN and rank in _RANK_BY_TOKEN:
        return _SUIT_BY_TOKEN[suit] + _RANK_BY_TOKEN[rank]
    return f"⟨{rank if suit in _SUIT_BY_TOKEN else suit}⟩"
