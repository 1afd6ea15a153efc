"""Reading and writing the "game" object of a deal in JSON."""

import json
import re
from dataclasses import dataclass
from typing import Any

from cardtable.formats.diagnostics import quote_excerpt
from cardtable.localization import _
from cardtable.model.auction import AnnotatedCall, Auction, IllegalCallError
from cardtable.model.board import Board
from cardtable.model.calls import CALL_BY_NAME, PASSED_OUT, STRAIN_BY_NAME, Contract, Risk, Strain
from cardtable.model.cards import CARD_BY_NOTATION
from cardtable.model.game import Game, GameDiagnostic, GamePart, Transcript
from cardtable.model.hands import get_hand_size
from cardtable.model.lessons import has_question, parse_lesson, split_note
from cardtable.model.play import AnnotatedCard, IllegalCardError, Play, Position
from cardtable.model.review import Review
from cardtable.model.seats import SEAT_BY_NAME, SEATS, Seat
from cardtable.text_formatting import defer_subject

_CONTRACT_PATTERN = re.compile("([1-7])(NT?|[SHDC])(X{0,2})")


def serialise_game(board: Board) -> dict[str, Any]:
    game = board.game
    contract = game.contract
    calls = game.auction.calls if game.auction else ()
    cards = game.play.cards if game.play else ()
    fields: dict[str, Any] = {
        "auction": [annotated_call.call.code for annotated_call in calls],
        "contract": None,
        "declarer": _get_seat_letter(contract.declarer) if contract else None,
        "play": [annotated_card.card.code for annotated_card in cards],
        "result": game.result,
        "score": game.compute_score(board.vulnerable),
        "first": _get_seat_letter(game.auction.first_seat) if game.auction else None,
        "leader": _get_seat_letter(game.play.leader) if game.play else None,
        "trumps": Strain.from_trumps(game.play.trumps).code if game.play else None,
        "ending": None,
        "players": {seat.letter: game.players[seat] or None for seat in SEATS},
        "hidden": [seat.letter for seat in sorted(game.hidden_seats)],
        "note": _format_note(game),
        "remarks": _serialise_annotations(calls, cards),
    }
    if contract and contract.strain is not None and not contract.level:
        fields["ending"] = contract.strain.code
    elif contract:
        fields["contract"] = contract.code
    return fields


def serialise_review(review: Review | None, is_fair: bool) -> dict[str, Any]:
    fields: dict[str, Any] = {"review": None, "slips": None}
    if review:
        fields = {
            "review": list(review.optimal_tricks),
            "slips": [play_error.description for play_error in review.play_errors],
        }
    if is_fair:
        fields["fair"] = [play_error.verdict for play_error in review.play_errors] if review else None
    return fields


def _format_note(game: Game) -> str:
    """Return the note of `game`, relabelled if its concatenated comments would parse as a different question."""
    if has_question(game.note) and parse_lesson(split_note(game.note)).question != game.question:
        return game.build_note()
    return game.note


def _get_seat_letter(seat: Seat | None) -> str | None:
    return None if seat is None else seat.letter


def _serialise_annotations(
    calls: tuple[AnnotatedCall, ...], cards: tuple[AnnotatedCard, ...]
) -> dict[str, dict[str, Any]]:
    """Return the alerts, explanations and comments, keyed by step number. The first call is step 1."""
    annotations = {}
    for step, (_call, is_alerted, explanation, comment) in enumerate(calls, start=1):
        if is_alerted or explanation or comment:
            annotations[str(step)] = {"alert": is_alerted, "explanation": explanation, "comment": comment}
    for step, (_card, explanation, comment) in enumerate(cards, start=len(calls) + 1):
        if explanation or comment:
            annotations[str(step)] = {"alert": False, "explanation": explanation, "comment": comment}
    return annotations


@dataclass(frozen=True)
class JsonTranscript(Transcript):
    text: str  # of one JSON object

    def _parse_game(self) -> Game:
        return _GameParser(self).parse_game()


class _GameParser:
    def __init__(self, transcript: JsonTranscript) -> None:
        self.hands = transcript.hands
        self.dealer = transcript.dealer
        self.fields: dict[str, Any] = json.loads(transcript.text)
        self.diagnostics: list[GameDiagnostic] = []
        annotations = self.fields.get("remarks") or {}
        if not isinstance(annotations, dict):
            self.report_error(
                GamePart.RESULT, _('{subject} needs an object for its "remarks", with a key for each step')
            )
            annotations = {}
        self.annotations = {
            step: annotation for step, annotation in annotations.items() if isinstance(annotation, dict)
        }

    def parse_game(self) -> Game:
        auction = self.parse_auction()
        contract = self.resolve_contract(auction)
        play = self.parse_play(contract)
        players = self.fields.get("players")
        hidden = self.parse_list("hidden", GamePart.RESULT)
        return Game(
            players=tuple(_get_string(players, seat.letter) for seat in SEATS),
            auction=auction,
            contract=contract,
            play=play,
            result=self.parse_result(contract, play),
            note=_get_string(self.fields, "note"),
            hidden_seats=frozenset(seat for seat in SEATS if seat.letter in hidden),
            diagnostics=tuple(self.diagnostics),
        )

    def report_error(self, part: GamePart, template: str, **values: object) -> None:
        self.diagnostics.append(GameDiagnostic(part, defer_subject(template, **values)))

    def parse_list(self, key: str, part: GamePart) -> list[Any]:
        value = self.fields.get(key)
        if not isinstance(value, list | None):
            self.report_error(part, _('{subject} needs a list for its "{key}"'), key=key)
            return []
        return value or []

    def parse_seat(self, key: str, part: GamePart) -> Seat | None:
        value = self.fields.get(key)
        seat = SEAT_BY_NAME.get(str(value).upper())
        if value is not None and seat is None:
            self.report_error(
                part,
                _('{subject} has {text} for its "{key}": use N, E, S or W'),
                text=quote_excerpt(str(value)),
                key=key,
            )
        return seat

    def parse_strain(self, key: str, part: GamePart) -> Strain | None:
        value = self.fields.get(key)
        strain = STRAIN_BY_NAME.get(str(value).upper())
        if value is not None and strain is None:
            self.report_error(
                part,
                _('{subject} has {text} for its "{key}": use S, H, D, C or NT'),
                text=quote_excerpt(str(value)),
                key=key,
            )
        return strain

    def parse_auction(self) -> Auction | None:
        codes = self.parse_list("auction", GamePart.AUCTION)
        first_seat = self.parse_seat("first", GamePart.AUCTION)
        if first_seat is None and not codes:
            return None
        if first_seat is None:
            first_seat = self.dealer
        if first_seat is None:
            self.report_error(GamePart.AUCTION, _("{subject} has an auction and no dealer"))
            return None
        auction = Auction(first_seat)
        for step, code in enumerate(codes, start=1):
            call = CALL_BY_NAME.get(str(code).upper())
            if call is None:
                self.report_error(
                    GamePart.AUCTION,
                    _("{subject} has {text} in its auction, which is not a call"),
                    text=quote_excerpt(str(code)),
                )
                break
            annotation = self.annotations.get(str(step), {})
            annotated_call = AnnotatedCall(
                call,
                annotation.get("alert") is True,
                _get_string(annotation, "explanation"),
                _get_string(annotation, "comment"),
            )
            try:
                auction = auction.with_call(annotated_call)
            except IllegalCallError as error:
                self.diagnostics.append(GameDiagnostic(GamePart.AUCTION, str(error)))
                break
        return auction

    def resolve_contract(self, auction: Auction | None) -> Contract | None:
        declared_contract = self.parse_declared_contract()
        auction_contract = auction.contract if auction else None
        if declared_contract is None or auction_contract is None:
            return declared_contract or auction_contract
        if declared_contract not in (auction_contract, auction_contract._replace(declarer=None)):
            self.report_error(
                GamePart.RESULT, _("{subject} has a contract or declarer that its auction does not reach")
            )
            return declared_contract
        return auction_contract

    def parse_declared_contract(self) -> Contract | None:
        code = self.fields.get("contract")
        declarer = self.parse_seat("declarer", GamePart.RESULT)
        if code is None:
            strain = self.parse_strain("ending", GamePart.RESULT)
            return None if strain is None else Contract(0, strain, declarer=declarer)
        if str(code).upper() == "PASS":
            return PASSED_OUT
        if match := _CONTRACT_PATTERN.fullmatch(str(code).upper()):
            return Contract(int(match[1]), STRAIN_BY_NAME[match[2]], Risk(match[3]), declarer)
        self.report_error(
            GamePart.RESULT,
            _("{subject} has the contract {text}: write it like 4S, 3NTX or Pass"),
            text=quote_excerpt(str(code)),
        )
        return None

    def parse_play(self, contract: Contract | None) -> Play | None:
        codes = self.parse_list("play", GamePart.PLAY)
        leader = self.parse_seat("leader", GamePart.PLAY)
        strain = self.parse_strain("trumps", GamePart.PLAY)
        if leader is None and not codes:
            return None
        if contract and strain is None:
            strain = contract.strain
        if contract and contract.declarer is not None and leader is None:
            leader = contract.declarer.offset_by(1)
        if leader is None or strain is None:
            self.report_error(GamePart.PLAY, _("{subject} has play without a contract and a declarer"))
            return None
        return Play(
            leader, strain.trumps, self.parse_cards(codes, Position.from_hands(self.hands, strain.trumps, leader))
        )

    def parse_cards(self, codes: list[Any], position: Position) -> tuple[AnnotatedCard, ...]:
        calls = self.fields.get("auction")
        cards = []
        for step, code in enumerate(codes, start=len(calls) + 1 if isinstance(calls, list) else 1):
            card = CARD_BY_NOTATION.get(str(code).upper())
            if card is None:
                self.report_error(
                    GamePart.PLAY,
                    _("{subject} has {text} in its play, which is not a card"),
                    text=quote_excerpt(str(code)),
                )
                break
            try:
                position = position.with_card(card)
            except IllegalCardError as error:
                self.diagnostics.append(GameDiagnostic(GamePart.PLAY, str(error)))
                break
            annotation = self.annotations.get(str(step))
            cards.append(
                AnnotatedCard(card, _get_string(annotation, "explanation"), _get_string(annotation, "comment"))
            )
        return tuple(cards)

    def parse_result(self, contract: Contract | None, play: Play | None) -> int | None:
        result = self.fields.get("result")
        if result is None:
            return None
        max_tricks = get_hand_size(self.hands)
        if type(result) is not int or not 0 <= result <= max_tricks:
            self.report_error(
                GamePart.RESULT,
                _("{subject} has the result {text}: give declarer's tricks, from 0 to {maximum}"),
                text=quote_excerpt(str(result)),
                maximum=max_tricks,
            )
            return None
        counted_tricks = Game(contract=contract, play=play).with_derived_fields(self.hands).result
        if counted_tricks not in (None, result):
            self.report_error(
                GamePart.RESULT,
                _("{subject} has the result {result}, though its play gives declarer {tricks}"),
                result=result,
                tricks=counted_tricks,
            )
        return result


def _get_string(fields: object, key: str) -> str:
    value = fields.get(key) if isinstance(fields, dict) else None
    return value if isinstance(value, str) else ""
