"""PbnTranscript: a game's unparsed PBN tags, and their parser."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import NamedTuple

from cardtable.formats.diagnostics import quote_excerpt
from cardtable.formats.pbn.moves import read_auction, read_play
from cardtable.formats.pbn.names import SECTION_TAGS, UNKNOWN_VALUES
from cardtable.formats.pbn.seat_values import parse_seat, parse_seats
from cardtable.formats.pbn.sections import Remark, parse_trailing_comments
from cardtable.formats.source import normalise_text
from cardtable.localization import _
from cardtable.model.board import Tag
from cardtable.model.calls import PASSED_OUT, STRAIN_BY_NAME, Contract, Risk
from cardtable.model.game import Game, GameDiagnostic, GamePart, Transcript
from cardtable.model.hands import get_hand_size
from cardtable.model.play import Play
from cardtable.model.seats import SEAT_BY_NAME, SEATS, Seat
from cardtable.text_formatting import defer_subject

# In the order that their comments join the note.
_NON_SECTION_TAGS = ("Result", "West", "North", "East", "South", "Declarer", "Contract", "Hidden")
GAME_TAGS = (*_NON_SECTION_TAGS, *SECTION_TAGS)
_PLAYER_TAGS = [seat.full_name for seat in SEATS]
_EMPTY_TAGS = {name: Tag(name, "") for name in GAME_TAGS}
_PASSED_OUT_VALUES = ("PASS", "P", "AP", "ALLPASS", "PASSEDOUT", "PASSOUT")
_CONTRACT_PATTERN = re.compile(r"([1-7]?)(NT?|[SHDC♠♥♦♣])(X{0,2})([NESW]?)")
_TRICKS_REGEX = "(1[0-3]|0?[0-9])"
_TRICK_COUNT_PATTERN = re.compile(_TRICKS_REGEX)
_TRICKS_BY_SIDE_PATTERN = re.compile(rf"(NS|EW) ?{_TRICKS_REGEX}(?: (NS|EW) ?{_TRICKS_REGEX})?")
_MARGIN_PATTERN = re.compile("=|[+-][0-9]{1,2}")


class _ParseResult(NamedTuple):
    game: Game
    unattached_remarks: dict[str, list[Remark]]  # by section, the remarks that belong to no call or card


@dataclass(frozen=True)
class PbnTranscript(Transcript):
    tags: tuple[Tag, ...]  # a tag outside GAME_TAGS has only its comments here; its value is in Board.tags

    @cached_property
    def _tags_by_name(self) -> dict[str, Tag]:
        return _EMPTY_TAGS | {tag.name: tag for tag in self.tags}

    def get_tag(self, name: str) -> Tag:
        """Return the tag `name`, or an empty tag for one of GAME_TAGS that the file lacks."""
        return self._tags_by_name[name]

    def get_value(self, name: str) -> str:
        value = self._tags_by_name[name].value
        return "" if value in UNKNOWN_VALUES else value.strip()

    def get_seat(self, name: str) -> Seat | None:
        return parse_seat(self.get_value(name))

    def list_note_remarks(self, name: str) -> list[Remark]:
        """Return the remarks after the tag `name` that are part of the game's note."""
        if name in SECTION_TAGS:
            return _parse_transcript(self).unattached_remarks[name]
        return parse_trailing_comments(self.get_tag(name).trailing_text)

    def list_note_comments(self) -> list[str]:
        return _collect_note_comments(self, _parse_transcript(self).unattached_remarks)

    def _parse_game(self) -> Game:
        return _parse_transcript(self).game


def _collect_note_comments(transcript: PbnTranscript, unattached_remarks: dict[str, list[Remark]]) -> list[str]:
    """Return the note's comments. Those on other tags keep their order, before or after those on GAME_TAGS."""
    names = [tag.name for tag in transcript.tags if tag.trailing_text]
    if all(name in SECTION_TAGS and not unattached_remarks[name] for name in names):
        return []
    leading_names = list(takewhile(lambda name: name not in GAME_TAGS, names))
    trailing_names = [name for name in names[len(leading_names) :] if name not in GAME_TAGS]
    comments = []
    for name in (*leading_names, *filter(names.__contains__, GAME_TAGS), *trailing_names):
        remarks = (
            unattached_remarks[name]
            if name in SECTION_TAGS
            else parse_trailing_comments(transcript.get_tag(name).trailing_text)
        )
        comments += [remark.text for remark in remarks if remark.text]
    return comments


def _parse_transcript(transcript: PbnTranscript) -> _ParseResult:
    first_seat = transcript.get_seat("Auction")
    if not transcript.get_value("Auction"):
        first_seat = transcript.dealer
    auction_section = read_auction(transcript.get_tag("Auction").trailing_text, first_seat)
    contract, error_messages = _resolve_contract(
        transcript, auction_section.moves.contract if auction_section.moves else None
    )
    leader = transcript.get_seat("Play")
    if not transcript.get_value("Play") and contract and contract.declarer is not None:
        leader = contract.declarer.offset_by(1)
    play_section = read_play(transcript.get_tag("Play").trailing_text, leader, transcript.hands, contract)
    if contract and contract.declarer is None:
        contract = Game(contract=contract, play=play_section.moves).with_derived_fields(transcript.hands).contract
    result = None
    if not play_section.is_unfinished:
        try:
            result = _parse_result(transcript, contract)
        except ValueError as error:
            error_messages.append(str(error))
    diagnostics = []
    if auction_section.error_message:
        diagnostics.append(GameDiagnostic(GamePart.AUCTION, auction_section.error_message))
    if play_section.error_message:
        diagnostics.append(GameDiagnostic(GamePart.PLAY, play_section.error_message))
    diagnostics += [GameDiagnostic(GamePart.RESULT, error) for error in error_messages]
    play = play_section.moves
    if play is None and contract and contract.is_ending and (first_seat := transcript.get_seat("Play")) is not None:
        play = Play(first_seat, contract.trumps, ())
    unattached_remarks = {"Auction": auction_section.unattached_remarks, "Play": play_section.unattached_remarks}
    game = Game(
        players=tuple([transcript.get_value(name) for name in _PLAYER_TAGS]),
        auction=auction_section.moves,
        contract=contract,
        play=play,
        result=result,
        note="\n".join(_collect_note_comments(transcript, unattached_remarks)),
        hidden_seats=parse_seats(transcript.get_value("Hidden")),
        diagnostics=tuple(diagnostics),
        transcript=transcript,
    )
    return _ParseResult(game, unattached_remarks)


@lru_cache(maxsize=128)  # there are 106 contracts
def _parse_contract(text: str) -> Contract | None:
    text = "".join(normalise_text(text).upper().split()).replace("*", "X")
    if text in _PASSED_OUT_VALUES:
        return PASSED_OUT
    match = _CONTRACT_PATTERN.fullmatch(text)
    if not match:
        return None
    return Contract(int(match[1] or 0), STRAIN_BY_NAME[match[2]], Risk(match[3]), SEAT_BY_NAME.get(match[4]))


def _describe_contract(contract: Contract) -> str:
    if contract.declarer is None:
        return str(contract)
    return _("{contract} by {declarer}").format(contract=contract, declarer=contract.declarer.display_name)


def _resolve_contract(
    transcript: PbnTranscript, auction_contract: Contract | None
) -> tuple[Contract | None, list[str]]:
    """Return the declared contract, or else `auction_contract`, with a message for each error in it."""
    error_messages = []
    declared_contract = _parse_contract(transcript.get_value("Contract"))
    if declared_contract is None and transcript.get_value("Contract"):
        error_messages.append(
            defer_subject(
                _("{subject} has the contract {text}: write it as 4S, 3NTX or Pass"),
                text=quote_excerpt(transcript.get_value("Contract")),
            )
        )
    contract = declared_contract or auction_contract
    if contract is None:
        return None, error_messages
    if not contract.is_passed_out:
        declarer = transcript.get_seat("Declarer")
        if declarer is not None:
            contract = Contract(contract.level, contract.strain, contract.risk, declarer)
        elif transcript.get_value("Declarer"):
            error_messages.append(
                defer_subject(
                    _("{subject} has the declarer {text}: use N, E, S or W"),
                    text=quote_excerpt(transcript.get_value("Declarer")),
                )
            )
    if auction_contract is None or auction_contract == contract:
        return contract, error_messages
    is_same_strain = contract.strain is auction_contract.strain
    if contract.declarer is None and is_same_strain:
        contract = contract._replace(declarer=auction_contract.declarer)
    is_irregular = transcript.get_value("Declarer").startswith("^")  # dummy and declarer changed places
    if contract.code != auction_contract.code or (
        contract.declarer is not auction_contract.declarer and not is_irregular
    ):
        error_messages.append(
            defer_subject(
                _("{subject} states the contract {declared}, but its auction reaches {reached}"),
                declared=_describe_contract(contract),
                reached=_describe_contract(auction_contract),
            )
        )
    return contract, error_messages


def _parse_result(transcript: PbnTranscript, contract: Contract | None) -> int | None:
    result_text = " ".join(transcript.get_value("Result").upper().lstrip("^").split())
    if not result_text or (contract and contract.is_passed_out):
        return None
    if _TRICK_COUNT_PATTERN.fullmatch(result_text):
        return int(result_text)
    if sides_match := _TRICKS_BY_SIDE_PATTERN.fullmatch(result_text):
        if contract is None or contract.declarer is None:
            return None
        for side, tricks in (sides_match.group(1, 2), sides_match.group(3, 4)):
            if side and contract.declarer.letter in side:
                return int(tricks)
        total_tricks = 13 if contract.level else get_hand_size(transcript.hands)
        if int(sides_match[2]) <= total_tricks:
            return total_tricks - int(sides_match[2])
    if contract and contract.level and _MARGIN_PATTERN.fullmatch(result_text):
        tricks_taken = contract.tricks_needed + int(result_text.replace("=", "0"))
        if 0 <= tricks_taken <= 13:
            return tricks_taken
    raise ValueError(
        defer_subject(
            _("{subject} has the result {text}: give declarer's tricks, from 0 to 13"),
            text=quote_excerpt(transcript.get_value("Result")),
        )
    )
