"""LIN syntax: pairs, the codes for seats and suits, and the escaping of values."""

import re
from collections.abc import Iterable

from cardtable.formats.holdings import SUIT_BY_MARK
from cardtable.formats.lin.markup import decode_references, escape_markup, strip_tags
from cardtable.model.seats import Seat, Vulnerability

type Pair = tuple[str, str]

SEAT_ORDER = Seat.SOUTH.list_clockwise()
VULNERABLE_CODES = dict(zip("oneb", Vulnerability, strict=True))
REMARK_KEYS = ("nt", "at")
GAME_KEYS = frozenset(("mb", "an", "pc", "mc", "ub", "up", "sk", *REMARK_KEYS))
BLANK_LINE = " "  # an empty remark only clears the viewer's panel
BARE_ALERT = "!"  # as an explanation, which is how BridgeComposer writes an alert with no text
NO_RESULT_CLAIM = "0"  # BridgeComposer's mc value for a contract with no result
ZERO_TRICKS_CLAIM = "00"  # other programs parse it as the integer 0

# A holding or a plural may follow a suit. Other letters make it the start of a word: "Well done!Declarer".
_SUIT_END_REGEX = r"(?:[AKQJTXx]*+|[akqjts])(?![^\W\d_])"
_ESCAPE_PATTERN = re.compile(rf"(?:!|@(?!.\.\w))([SHDCshdc](?={_SUIT_END_REGEX})|[shdc](?=[akqjtx]++(?![^\W\d_])))")
_SUIT_SYMBOL_PATTERN = re.compile(rf"[♠♥♦♣](?={_SUIT_END_REGEX})")


def _decode_suits(text: str) -> str:
    return _ESCAPE_PATTERN.sub(lambda match: SUIT_BY_MARK[match[1].upper()].symbol, text)


def expand_suit_shorthand(text: str) -> str:
    """Return `text` stripped, with !S, !H, !D and !C as suit symbols, except where the letter starts a word."""
    return _decode_suits(text).strip()


def decode_remark(value: str) -> str:
    """Return the plain text of the comment or explanation `value`, keeping its indentation."""
    return decode_references(_decode_suits(strip_tags(value))).lstrip("\n").rstrip()


def encode_remark(text: str) -> str:
    """Return the value that `decode_remark` reads as `text`, once `format_pairs` has escaped its | characters."""
    text = _ESCAPE_PATTERN.sub(lambda match: f"&#{ord(match[0][0])};{match[1]}", escape_markup(text))
    return escape_suits(text)


def encode_explanation(text: str) -> str:
    """Return the value of the single an pair that holds `text`."""
    return "&#33;" if text == BARE_ALERT else "<br>".join(encode_remark(text).splitlines())


def encode_name(name: str) -> str:
    """Return `name` without LIN's separators. Other programs would show a character reference in it undecoded."""
    return " ".join(name.replace("|", "/").replace(",", " ").split()) if "," in name or "|" in name else name


def decode_name(value: str) -> str:
    return decode_references(" ".join(value.splitlines())).strip()


def encode_claim(tricks: int) -> str:
    return str(tricks) if tricks else ZERO_TRICKS_CLAIM


def escape_suits(text: str) -> str:
    """Return `text` with suit symbols as !S, !H, !D and !C, except where that would parse as the start of a word."""
    return _SUIT_SYMBOL_PATTERN.sub(lambda match: "!" + SUIT_BY_MARK[match[0]].letter, text)


def build_remark_pairs(text: str) -> list[Pair]:
    """Return an nt pair for each line of `text`, since a value holds only one line."""
    return [("nt", line or BLANK_LINE) for line in text.splitlines()]


def normalise_pair(key: str, text: str) -> list[Pair]:
    """Return the pair without newlines. Each line of a comment becomes a pair; an explanation's lines are joined."""
    if "\n" not in text:
        return [(key, text)]
    if key in REMARK_KEYS and text.strip("\n"):
        first_line, *other_lines = text.strip("\n").splitlines()
        return [(key, first_line), *(("at", line or BLANK_LINE) for line in other_lines)]
    if key == "an":
        return [(key, " ".join(text.split()))]
    if key == "mb":
        calls, alert, explanation = text.partition("!")
        return [(key, calls.replace("\n", "") + alert + " ".join(explanation.split()))]
    return [(key, text.replace("\n", ""))]


def format_pairs(pairs: Iterable[Pair]) -> str:
    return "".join(f"{key}|{_sanitise_value(text)}|" for key, text in pairs)


def _sanitise_value(text: str) -> str:
    text = " ".join(text.replace("|", "&#124;").splitlines())
    # Readers look for "md|" and "pn|" anywhere, so no value may end that way.
    return f"{text} " if text.endswith(("md", "pn")) else text
