"""Rewrites the tags that name a seat or a side when a board is rotated."""

import re

from cardtable.errors import InvalidInputError
from cardtable.formats import board_tags
from cardtable.formats.pbn.comments import COMMENT_REGEX
from cardtable.formats.pbn.names import QUOTED_CELL_REGEX, UNKNOWN_VALUES
from cardtable.model.board import Board, Tag
from cardtable.model.seats import SEAT_BY_NAME, SEATS, Seat

# Lowercase names of tags and of table columns.
_SEAT_VALUED_NAMES = ("declarer", "dealer", "direction", "seat", "side", "leader", "dummy", "by", "vulnerable")
_NON_SEAT_NAMES = (
    "event", "site", "section", "room", "table", "round", "stage", "hometeam", "visitteam", "annotator",
    "description", "boardlabel", "denomination", "strain", "suit", "trump", "trumps", "contract", "name", "names",
)  # fmt: skip
_TABLE_TOKEN_PATTERN = re.compile(
    rf'{COMMENT_REGEX}|^%.*|^\[Note ".*"\]|(?P<cell>{QUOTED_CELL_REGEX}|[^\s{{;]++)', re.MULTILINE
)
_COLUMN_NAME_PATTERN = re.compile(r"(?<![\\\w])\w++")
_SEAT_WORDS_REGEX = "North|East|South|West"
_SEATS_REGEX = rf"(?i:{_SEAT_WORDS_REGEX}|N[-/]?S|SN|E[-/]?W|WE|[NESW])"
_SEAT_OR_SIDE_PATTERN = re.compile(rf"(?<![A-Za-z]){_SEATS_REGEX}(?![A-Za-z])")
_SEAT_IN_NAME_PATTERN = re.compile(
    rf"(?:{_SEAT_WORDS_REGEX})(?![a-z])|(?<![A-Z])(?:NS|EW)(?=[A-Z][a-z]|[^A-Za-z]|\Z)"
    rf"|(?<=IMP|.MP)(?:NS|EW)\Z|(?<=_){_SEATS_REGEX}\Z"
)
_BID_REGEX = r"[1-7](?:NT|[NSHDC♠♥♦♣])"
_MARGIN_REGEX = r"=|[+-](?:1[0-3]|[0-9])(?![0-9])"
_CONTRACT_WITH_SEAT_PATTERN = re.compile(rf"({_BID_REGEX}X{{0,2}})([NESW])((?:{_MARGIN_REGEX})?)", re.IGNORECASE)
_PAR_TOKEN_PATTERN = re.compile(
    rf"(?P<contract>(?P<bid>{_BID_REGEX}(?P<risk>XX?|\*\*?|[DR])?)"
    rf"(?P<declarer>NS|EW|[NESW])?(?P<margin>{_MARGIN_REGEX})?)"
    rf"|(?P<sided>(?P<side>NS|EW)[ :]*+[+-]?[0-9]++(?![A-Z♠♥♦♣]))|(?P<score>[+-]?[0-9]++)"
    rf"|(?P<seats>{_SEAT_OR_SIDE_PATTERN.pattern})|(?:by|to|for|par|all|pass(?:ed)?|out)\b|[\s;,:()/=-]|(?P<other>.)",
    re.IGNORECASE,
)


def rotate_tags(board: Board, seat_offset: int) -> tuple[Board, tuple[str, ...]]:
    """Return `board` with its tags rotated clockwise by `seat_offset`, and the names of the unparsable tags dropped."""
    if seat_offset % 4 == 0:
        return board, ()
    rotated_tags = []
    dropped_names = []
    for tag in board.tags:
        try:
            rotated_tags.append(_rotate_tag(tag, seat_offset))
        except _RotationError:
            dropped_names.append(tag.name)
    return board_tags.without_tags(board, dropped_names)._replace(tags=tuple(rotated_tags)), tuple(dropped_names)


def _rotate_tag(tag: Tag, seat_offset: int) -> Tag:
    name = _rotate_name(tag.name, seat_offset)
    lowercase_name = tag.name.lower()
    value = tag.value.strip()
    if value in UNKNOWN_VALUES:
        return tag._replace(name=name)
    if lowercase_name.endswith("table") and lowercase_name != "table":
        return _rotate_table(tag, seat_offset)._replace(name=name)
    if lowercase_name in _ROTATOR_BY_TAG:
        return tag._replace(value=_ROTATOR_BY_TAG[lowercase_name](value, seat_offset))
    if tag.name != _rotate_name(tag.name, 1):  # its name holds the seat, so its value is about that player
        return tag._replace(name=name)
    if re.match("score(?!r)|scorerubber", lowercase_name):
        return tag._replace(value=_rotate_score(tag.value, seat_offset))
    (rotated_value,) = _rotate_column(lowercase_name, [value], seat_offset)
    return tag if rotated_value == value else tag._replace(value=rotated_value)


def _is_seat_column(lowercase_name: str, values: list[str]) -> bool:
    """Return whether `values` are seats. Raise _RotationError if they are ambiguous: S could be South or spades."""
    values = [value for value in values if value not in UNKNOWN_VALUES]
    if lowercase_name in _NON_SEAT_NAMES or not values:
        return False
    if lowercase_name in _SEAT_VALUED_NAMES:
        return True
    if not all(_SEAT_OR_SIDE_PATTERN.fullmatch(value) for value in values):
        return False
    if any(value.upper() in SEAT_BY_NAME for value in values):
        raise _RotationError
    return True


def _rotate_table(tag: Tag, seat_offset: int) -> Tag:
    names = [match[0] if (match := _COLUMN_NAME_PATTERN.search(column)) else "" for column in tag.value.split(";")]
    if len(names) > 1 and not names[-1]:
        names.pop()
    cells = [token for token in _TABLE_TOKEN_PATTERN.finditer(tag.trailing_text) if token["cell"]]
    new_cells: dict[int, str] = {}  # by offset in the trailing text
    for index, name in enumerate(names):
        column = cells[index :: len(names)]
        values = [cell[0].strip('"') for cell in column]
        if _rotate_name(name, 1) != name:
            continue
        rotated_values = _rotate_column(name.lower(), values, seat_offset)
        for cell, value, rotated_value in zip(column, values, rotated_values, strict=True):
            if rotated_value != value:
                new_cells[cell.start()] = cell[0].replace(value, rotated_value)
    if len(cells) % len(names) and (new_cells or any(name.lower() in _SEAT_VALUED_NAMES for name in names)):
        raise _RotationError  # a row is short, so no cell's column is certain
    rows = _TABLE_TOKEN_PATTERN.sub(lambda token: new_cells.get(token.start(), token[0]), tag.trailing_text)
    if tag.name == "OptimumResultTable" and names[0] == "Declarer":
        rows = _restore_row_order(tag.trailing_text, rows)
    rotate_header = _rotate_name
    if set("NESW") <= set(names):
        rotate_header = _rotate_letter_header
    return Tag(tag.name, _COLUMN_NAME_PATTERN.sub(lambda name: rotate_header(name[0], seat_offset), tag.value), rows)


def _rotate_letter_header(name: str, seat_offset: int) -> str:
    return _rotate_seat_text(name, seat_offset) if name in SEAT_BY_NAME else _rotate_name(name, seat_offset)


def _rotate_column(lowercase_name: str, values: list[str], seat_offset: int) -> list[str]:
    if lowercase_name == "contract":
        return [_rotate_contract(value, seat_offset) for value in values]
    if not _is_seat_column(lowercase_name, values):
        return values
    return [
        _rotate_seat_text(value, seat_offset)
        if _SEAT_OR_SIDE_PATTERN.fullmatch(value)
        else _require_seatless_value(value)
        for value in values
    ]


def _require_seatless_value(value: str) -> str:
    if value.lower() not in (*UNKNOWN_VALUES, "none", "love", "all", "both", "pass"):
        raise _RotationError
    return value


def _rotate_contract(value: str, seat_offset: int) -> str:
    match = _CONTRACT_WITH_SEAT_PATTERN.fullmatch(value)
    return match[1] + _rotate_seat_text(match[2], seat_offset) + match[3] if match else value


def _restore_row_order(original_rows: str, rows: str) -> str:
    """Sort `rows` by declarer as in `original_rows`, since some programs read a trick table by position."""
    if not re.fullmatch(r"(?:\n[NESW] ++\w++ ++\w++)++", rows):
        return rows
    order = "".join(line[0] for line in original_rows.split("\n")[1:]) + "NSEW"
    rank = {letter: order.index(letter) for letter in "NSEW"}
    return "".join("\n" + line for line in sorted(rows.split("\n")[1:], key=lambda line: rank[line[0]]))


class _RotationError(InvalidInputError):
    """A tag names a seat or a side in an unrecognised notation."""


def _rotate_seat_text(text: str, seat_offset: int) -> str:
    """Return the seat or side `text` rotated by `seat_offset`, in the same notation and case."""
    seat = SEAT_BY_NAME.get(text.upper())
    if seat is None:
        rotated_value = text.upper().translate(str.maketrans("NSEW", "EWNS")) if seat_offset % 2 else text
    elif len(text) == 1:
        rotated_value = seat.offset_by(seat_offset).letter
    else:
        rotated_value = seat.offset_by(seat_offset).full_name
    if text.islower():
        return rotated_value.lower()
    return rotated_value.upper() if text.isupper() else rotated_value


def _rotate_name(name: str, seat_offset: int) -> str:
    """Rotate the seat or side in the `name` of a tag or column, such as WestNA, PairNS or Score_EW."""
    return _SEAT_IN_NAME_PATTERN.sub(lambda match: _rotate_seat_text(match[0], seat_offset), name)


def _rotate_score(text: str, seat_offset: int) -> str:
    """Rotate the side in the score `text`. A score with no side is declarer's, and is unchanged."""
    if _SEAT_OR_SIDE_PATTERN.search(text) and re.search("[A-Za-z]", _SEAT_OR_SIDE_PATTERN.sub("", text)):
        raise _RotationError
    return _SEAT_OR_SIDE_PATTERN.sub(lambda match: _rotate_seat_text(match[0], seat_offset), text)


def _rotate_par(text: str, seat_offset: int) -> str:
    """Rotate the par score and contracts in `text`. A score with no side is North-South's."""
    tokens = list(_PAR_TOKEN_PATTERN.finditer(text))
    if any(token["other"] for token in tokens):
        if _SEAT_OR_SIDE_PATTERN.search(text) or re.search("[0-9]", text):
            raise _RotationError
        return text
    contract = next((token for token in tokens if token["contract"]), None)
    seats = next((seat_text for token in tokens if (seat_text := token["seats"] or token["declarer"])), "")
    chunks = []
    for token in tokens:
        if token["contract"]:
            declarer = token["declarer"] and _rotate_seat_text(token["declarer"], seat_offset)
            chunks.append(token["bid"] + (declarer or "") + (token["margin"] or ""))
        elif token["sided"]:
            chunks.append(_rotate_seat_text(token["side"], seat_offset) + token[0][2:])
        elif token["seats"]:
            chunks.append(_rotate_seat_text(token[0], seat_offset))
        elif token["score"] and seat_offset % 2 and (contract or not seats):
            chunks.append(_negate_score(token, contract, seats))
        else:
            chunks.append(token[0])
    return "".join(chunks)


def _negate_score(token: re.Match[str], contract: re.Match[str] | None, declarer: str) -> str:
    points = token[0].lstrip("+-")
    is_positive = not token[0].startswith("-")
    if not points.strip("0"):
        return token[0]
    if contract and declarer.upper().startswith(("E", "W")):
        is_made = not (contract["margin"] or "").startswith("-") and not contract["risk"]
        if is_made == is_positive:
            return f" NS {token[0]}" if token.start() == contract.end() else f"NS {token[0]}"  # it was declarer's
    if is_positive:
        return f"-{points}"
    if contract and (token.start() != contract.end() or not contract["declarer"]):
        return f"+{points}"
    return points


def _rotate_tricks(text: str, seat_offset: int) -> str:
    """Rotate a DoubleDummyTricks value. Each declarer's five digits move verbatim, which preserves unknown cells."""
    if not re.fullmatch(r"\S{20}", text):
        raise _RotationError
    order = (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)
    digits_by_seat = {seat.offset_by(seat_offset): text[5 * index :][:5] for index, seat in enumerate(order)}
    return "".join(digits_by_seat[seat] for seat in order)


def _rotate_ability(text: str, seat_offset: int) -> str:
    """Rotate the seats in an Ability value, such as "N:57733 E:8559A"."""
    tricks_by_seat = {}
    for word in text.split():
        name, _, tricks = word.partition(":")
        if name.upper() not in SEAT_BY_NAME or not tricks:
            raise _RotationError
        tricks_by_seat[SEAT_BY_NAME[name.upper()].offset_by(seat_offset)] = tricks
    return " ".join(f"{seat.letter}:{tricks_by_seat[seat]}" for seat in SEATS if seat in tricks_by_seat)


_ROTATOR_BY_TAG = {
    "doubledummytricks": _rotate_tricks,
    "ability": _rotate_ability,
    **dict.fromkeys(("optimumscore", "parscore", "parcontract", "par", "minimax"), _rotate_par),
}
