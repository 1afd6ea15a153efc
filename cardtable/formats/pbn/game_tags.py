"""Serialises a board's game as PBN tags. Tags that were read from PBN and are still valid are preserved verbatim."""

import re
from dataclasses import replace

from cardtable.formats.board_tags import strip_annotations
from cardtable.formats.pbn.comments import escape_single_line, format_comment, format_line_comment
from cardtable.formats.pbn.moves import is_trump_dependent, list_cells
from cardtable.formats.pbn.names import MANDATORY_TAGS, SECTION_TAGS, UNKNOWN_VALUES
from cardtable.formats.pbn.sections import (
    ALERT,
    ALERT_COMMENT,
    CONTINUATION_MARKER,
    END_MARKER,
    Section,
    remove_remarks,
)
from cardtable.formats.pbn.syntax import format_note_tag
from cardtable.formats.pbn.transcript import GAME_TAGS, PbnTranscript
from cardtable.model.auction import Auction
from cardtable.model.board import Board, Tag
from cardtable.model.calls import Strain
from cardtable.model.dealing import is_same_deal
from cardtable.model.game import EMPTY_GAME, Game, GamePart
from cardtable.model.hands import Hands
from cardtable.model.play import Play
from cardtable.model.seats import SEAT_BY_NAME, SEATS, Seat

_OUTCOME_TAGS = ("Declarer", "Contract", "Result")
_NOTE_NUMBER_PATTERN = re.compile(r'^\[Note "([0-9]{1,4}):', re.MULTILINE)
_MAX_NOTES = 32
_MAX_NOTE_LINE_LENGTH = 180  # for a Note's text and its comment
_OPPOSITE_SIDE = {"NS": "EW", "EW": "NS"}


def build_game_tags(board: Board, hands: Hands) -> list[Tag]:
    transcript = board.transcript
    if board.record is EMPTY_GAME:
        return []
    if not isinstance(transcript, PbnTranscript):
        return list(_generate_tags(board.game.with_derived_fields(hands)).values())
    is_unmodified = board.record is transcript and (hands, board.dealer) == (transcript.hands, transcript.dealer)
    if is_unmodified and _is_complete(transcript) and _can_preserve_comments(board, transcript):
        tags = list(transcript.tags)
    else:
        seat_offset = _find_seat_offset(transcript.hands, hands)
        tags = _merge_tags(board, board.game.with_derived_fields(hands), transcript, seat_offset)
    return [
        tag._replace(trailing_text=_pad_last_trick(tag.trailing_text)) if tag.name == "Play" else tag for tag in tags
    ]


def _is_complete(transcript: PbnTranscript) -> bool:
    """Return whether `transcript` declares the declarer, contract, result and first seats, in standard notation."""
    sections = [tag.name for tag in transcript.tags if tag.name in SECTION_TAGS]
    seats = (transcript.get_value(name).lstrip("^").upper() for name in ("Declarer", *sections))
    if any(seat and seat not in SEAT_BY_NAME for seat in seats):
        return False  # another language's word, on which other programs fail
    if any(_find_last_note_number(transcript.get_tag(name)) > _MAX_NOTES for name in sections):
        return False
    return not sections or all(transcript.get_value(name) for name in (*_OUTCOME_TAGS, *sections))


def _find_last_note_number(section: Tag) -> int:
    return max(map(int, _NOTE_NUMBER_PATTERN.findall(section.trailing_text)), default=0)


def _needs_renumbering(transcript: PbnTranscript, name: str, move_count: int) -> bool:
    """Return whether the section `name` has more than _MAX_NOTES notes, and can be regenerated without loss."""
    tag = transcript.get_tag(name)
    if _find_last_note_number(tag) <= _MAX_NOTES:
        return False
    words = strip_annotations(tag.trailing_text).split()
    move_words = [word for word in words if word not in ("-", END_MARKER) and not word.startswith("=")]
    return len(move_words) == move_count and all(map(str.isalnum, move_words))


def get_export_sort_key(tag: Tag) -> tuple[int, str]:
    """Return the sort key of `tag` in the order of PBN's export format."""
    if tag.name in MANDATORY_TAGS:
        return MANDATORY_TAGS.index(tag.name) - len(MANDATORY_TAGS), ""
    if tag.name in SECTION_TAGS:
        return 1, tag.name
    if tag.name.endswith("Table") and tag.trailing_text:
        return 2, tag.name.lower()
    return 0, tag.name.lower()


def _can_preserve_comments(board: Board, transcript: PbnTranscript) -> bool:
    """Return whether the note's comments can stay with their tags: those still exist, and sort in the note's order."""
    other_tag_names = {tag.name for tag in transcript.tags}.difference(GAME_TAGS)
    if not other_tag_names:
        return True
    if other_tag_names.difference(MANDATORY_TAGS, (tag.name for tag in board.tags)):
        return False
    sorted_transcript = replace(transcript, tags=tuple(sorted(transcript.tags, key=get_export_sort_key)))
    return sorted_transcript.list_note_comments() == transcript.list_note_comments()


def _find_seat_offset(original_hands: Hands, current_hands: Hands) -> int | None:
    """Return the clockwise rotation from `original_hands` to `current_hands`, or None if they are different deals."""
    for seat_offset in range(4):
        if is_same_deal(tuple(original_hands[seat.offset_by(-seat_offset)] for seat in SEATS), current_hands):
            return seat_offset
    return None


def _format_contract_value(game: Game) -> str:
    if game.contract:
        return game.contract.code
    if game.play is None:
        return "?" if game.auction else ""  # endplay takes "" for passed out
    # The columns give the order of play only when the trumps are known.
    if game.play.trumps is not None or any(map(is_trump_dependent, game.play.list_tricks()[:-1])):
        return Strain.from_trumps(game.play.trumps).code
    return ""


def _generate_tags(game: Game, retained_auction: Tag | None = None) -> dict[str, Tag]:
    declarer = game.contract.declarer if game.contract else None
    values = {seat.full_name: game.players[seat] for seat in SEATS}
    values |= {word: f" {name}" for word, name in values.items() if name and name in UNKNOWN_VALUES}
    values["Declarer"] = "" if declarer is None else declarer.letter
    values["Contract"] = _format_contract_value(game)
    values["Hidden"] = "".join(seat.letter for seat in Seat.WEST.list_clockwise() if seat in game.hidden_seats)
    tags = {name: Tag(name, value) for name, value in values.items() if value}
    tags["Result"] = Tag("Result", "" if game.result is None else str(game.result), _format_note_comment(game))
    if retained_auction:
        tags["Auction"] = retained_auction
    elif game.auction and game.auction.calls:
        tags["Auction"] = _build_auction_tag(game.auction)
    if game.play and (game.play.cards or (game.contract and game.contract.is_ending)):
        # endplay has one list of notes for both sections.
        first_note_number = _find_last_note_number(tags["Auction"]) + 1 if "Auction" in tags else 1
        tags["Play"] = _build_play_tag(game.play, first_note_number)
    return tags


def _format_note_comment(game: Game) -> str:
    return "\n" + format_comment(game.build_note()) if game.note else ""


def _merge_tags(board: Board, game: Game, transcript: PbnTranscript, seat_offset: int | None) -> list[Tag]:
    sections = [
        _restore_auction(game, transcript, seat_offset, board.dealer),
        _restore_play(game, transcript, seat_offset),
    ]
    retained_tags = {tag.name: tag for tag in sections if tag}
    tags = _generate_tags(game, retained_tags.get("Auction"))
    values = _collect_unchanged_values(game, transcript, seat_offset, "Play" in retained_tags)
    for name in GAME_TAGS:
        if name not in SECTION_TAGS:
            new_value = tags[name].value if name in tags else ""
            retained_tags[name] = Tag(name, values.get(name) or new_value, transcript.get_tag(name).trailing_text)
    retained_tags |= {tag.name: tag for tag in transcript.tags if tag.name not in GAME_TAGS}
    rewritten_sections = [
        name for name in SECTION_TAGS if name not in retained_tags and transcript.get_tag(name).trailing_text
    ]
    has_rewritten_remarks = any(map(transcript.list_note_remarks, rewritten_sections))
    if has_rewritten_remarks or not _can_preserve_comments(board, transcript) or game.note != transcript.game.note:
        # The whole note is written after Result, so its comments are removed from the other tags.
        for name, tag in retained_tags.items():
            text = remove_remarks(tag.trailing_text, transcript.list_note_remarks(name))
            retained_tags[name] = tag._replace(trailing_text=text)
        remaining_text = retained_tags["Result"].trailing_text
        if remaining_text and not remaining_text.startswith("\n"):
            remaining_text = "\n " + remaining_text.lstrip()
        retained_tags["Result"] = retained_tags["Result"]._replace(
            trailing_text=_format_note_comment(game) + remaining_text
        )
    return [tag for tag in (tags | retained_tags).values() if tag.value or tag.trailing_text]


def _has_same_diagnostics(game: Game, transcript: PbnTranscript, part: GamePart) -> bool:
    current_diagnostics, original_diagnostics = (
        [diagnostic for diagnostic in compared_game.diagnostics if diagnostic.part is part]
        for compared_game in (game, transcript.game)
    )
    return current_diagnostics == original_diagnostics


def _rotate_seat_value(transcript: PbnTranscript, name: str, seat_offset: int) -> str:
    seat = transcript.get_seat(name)
    if seat is None or (seat_offset % 4 == 0 and transcript.get_value(name).lstrip("^").upper() in SEAT_BY_NAME):
        return transcript.get_value(name)
    caret = "^" if transcript.get_value(name).startswith("^") else ""
    return caret + seat.offset_by(seat_offset).letter


def _restore_section(transcript: PbnTranscript, name: str, seat_offset: int, first_seat: Seat | None) -> Tag | None:
    tag = transcript.get_tag(name)
    if not (tag.value or tag.trailing_text):
        return None
    value = _rotate_seat_value(transcript, name, seat_offset)
    if not value and first_seat is not None:
        value = first_seat.letter
    return tag._replace(value=value)


def _restore_auction(game: Game, transcript: PbnTranscript, seat_offset: int | None, dealer: Seat | None) -> Tag | None:
    current_auction, original_auction = game.auction, transcript.game.auction
    if not _has_same_diagnostics(game, transcript, GamePart.AUCTION):
        return None
    if current_auction and original_auction and current_auction.calls == original_auction.calls:
        if not game.diagnostics and _needs_renumbering(transcript, "Auction", len(current_auction.calls)):
            return None
        offset = current_auction.first_seat - original_auction.first_seat
        first_seat = None if transcript.dealer is None else transcript.dealer.offset_by(offset)
        return _restore_section(transcript, "Auction", offset, first_seat)
    if current_auction or original_auction or seat_offset is None:
        return None
    if transcript.dealer is not None and transcript.dealer.offset_by(seat_offset) is not dealer:
        return None
    return _restore_section(transcript, "Auction", seat_offset, None)


def _restore_play(game: Game, transcript: PbnTranscript, seat_offset: int | None) -> Tag | None:
    current_play, original_play = game.play, transcript.game.play
    if not _has_same_diagnostics(game, transcript, GamePart.PLAY):
        return None
    if game.result != transcript.game.result and _is_unfinished(transcript):
        return None  # its + would make the new result a count of the tricks so far
    if (
        current_play
        and original_play
        and (current_play.cards, current_play.trumps) == (original_play.cards, original_play.trumps)
    ):
        if not game.diagnostics and _needs_renumbering(transcript, "Play", len(current_play.cards)):
            return None
        return _restore_section(transcript, "Play", current_play.leader - original_play.leader, current_play.leader)
    if current_play or original_play or seat_offset is None:
        return None
    return _restore_section(transcript, "Play", seat_offset, None)


def _is_unfinished(transcript: PbnTranscript) -> bool:
    return any(item.word == CONTINUATION_MARKER for item in Section(transcript.get_tag("Play").trailing_text).items)


def _collect_unchanged_values(
    game: Game, transcript: PbnTranscript, seat_offset: int | None, is_play_retained: bool
) -> dict[str, str]:
    original_game = transcript.game
    names = [seat.full_name for seat in SEATS if game.players[seat] == original_game.players[seat]]
    if game.hidden_seats == original_game.hidden_seats:
        names.append("Hidden")
    values = {name: transcript.get_tag(name).value for name in names}
    if seat_offset is None or not _has_same_diagnostics(game, transcript, GamePart.RESULT):
        return values
    if game.contract != (original_game.contract and original_game.contract.rotate(seat_offset)):
        return values
    values["Declarer"] = _rotate_seat_value(transcript, "Declarer", seat_offset)
    if seat_offset == 0:  # the Contract value may include the declarer
        values["Contract"] = transcript.get_value("Contract")
    if game.result == original_game.result and (is_play_retained or not _is_unfinished(transcript)):
        values["Result"] = transcript.get_value("Result")
        if seat_offset % 2:
            values["Result"] = re.sub("NS|EW", lambda side: _OPPOSITE_SIDE[side[0]], values["Result"].upper())
    return values


class _NoteCollector:
    """A section's Note lines. Comments go on these lines, since endplay fails on one among calls or cards."""

    def __init__(self, first_number: int) -> None:
        self._first_number = first_number
        self.lines: list[str] = []

    def add_move_note(
        self, word: str, move_label: str, explanation: str, comment: str, is_alerted: bool = False
    ) -> str:
        """Return `word` with a reference to a new Note. Past _MAX_NOTES, add comments that name `move_label`."""
        if not (explanation or comment or is_alerted):
            return word
        number = self._first_number + len(self.lines)
        if number > _MAX_NOTES:
            if explanation or is_alerted:
                self._add_comment(f"{ALERT if is_alerted else 'Explanation'} on {move_label}: {explanation}")
            if comment:
                self._add_comment(f"Comment on {move_label}: {comment}")
            return word
        text = escape_single_line(explanation)
        if text == ALERT:
            text = f" {text}"
        elif is_alerted and not explanation:
            text = ALERT
        line = [format_note_tag(f"{number}:{text}")]
        if is_alerted and explanation:
            line.append(ALERT_COMMENT)
        # endplay follows only a line's first comment in braces into the next line.
        is_too_long = comment and len(text + escape_single_line(comment)) > _MAX_NOTE_LINE_LENGTH
        if "\n" in comment or comment == ALERT or is_too_long:
            line.append(format_line_comment(comment))
        elif comment:
            line.append(format_comment(comment))
        self.lines.append(" ".join(line))
        return f"{word} ={number}="

    def _add_comment(self, text: str) -> None:
        comment = format_comment(text)
        self.lines.append(f" {comment}" if comment.startswith(";") else comment)  # indented, or two ; comments merge


def _build_auction_tag(auction: Auction) -> Tag:
    notes = _NoteCollector(1)
    words = [
        notes.add_move_note(call.code, f"call {number}", explanation, comment, is_alerted)
        for number, (call, is_alerted, explanation, comment) in enumerate(auction.calls, start=1)
    ]
    lines = [" ".join(words[start : start + 4]) for start in range(0, len(words), 4)]
    if not auction.is_over:
        lines.append(END_MARKER)
    return Tag("Auction", auction.first_seat.letter, "\n".join(["", *lines, *notes.lines]))


def _build_play_tag(play: Play, first_note_number: int) -> Tag:
    notes = _NoteCollector(first_note_number)
    words = {
        card: notes.add_move_note(card.code, f"card {card.code}", explanation, comment)
        for card, explanation, comment in play.cards
    }
    lines = []
    for trick in play.list_tricks():
        word_by_seat = {trick.get_player(index): words[card] for index, card in enumerate(trick.cards)}
        lines.append(" ".join(word_by_seat.get(seat, "-") for seat in play.leader.list_clockwise()))
    # Without the marker, endplay would parse comments that follow no Note as cards.
    if len(play.cards) < 52 or (notes.lines and first_note_number > _MAX_NOTES):
        lines.append(END_MARKER)
    return Tag("Play", play.leader.letter, "\n".join(["", *lines, *notes.lines]))


def _pad_last_trick(trailing_text: str) -> str:
    """Return the Play section `trailing_text` with its last trick padded to four cells, as endplay requires."""
    cells = list_cells(Section(trailing_text))
    missing_count = -len(cells) % 4
    if not missing_count:
        return trailing_text
    remaining_text = trailing_text[cells[-1].end :]
    if remaining_text.lstrip(" ").startswith(END_MARKER):
        remaining_text = "\n" + remaining_text.lstrip(" ")
    return trailing_text[: cells[-1].end] + " -" * missing_count + remaining_text
