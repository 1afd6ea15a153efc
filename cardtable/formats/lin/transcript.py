"""LinTranscript: a game's unparsed LIN pairs, and their parser."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardtable.formats.diagnostics import quote_excerpt
from cardtable.formats.holdings import SUIT_BY_MARK
from cardtable.formats.lin.header import Outcome, parse_outcome
from cardtable.formats.lin.moves import MoveCollector, RawMove
from cardtable.formats.lin.no_auction import parse_ending
from cardtable.formats.lin.syntax import NO_RESULT_CLAIM, Pair
from cardtable.localization import _
from cardtable.model.auction import AnnotatedCall, Auction, IllegalCallError
from cardtable.model.calls import CALL_BY_NAME, Contract
from cardtable.model.cards import CARD_BY_NOTATION, SUITS, Card, Suit
from cardtable.model.game import Game, GameDiagnostic, GamePart, Transcript
from cardtable.model.hands import Hands, get_hand_size
from cardtable.model.play import AnnotatedCard, IllegalCardError, Play, Position
from cardtable.model.seats import SEAT_BY_NAME, SEATS, Seat
from cardtable.text_formatting import defer_subject


@dataclass(frozen=True)
class LinTranscript(Transcript):
    pairs: tuple[Pair, ...] = ()  # all but the board's label, names, deal, number and vulnerability
    players: tuple[str, ...] = ("", "", "", "")  # by seat
    result_entry: str = ""  # its entry in the match's results

    def _parse_game(self) -> Game:
        moves = MoveCollector(self.pairs)
        auction, auction_error = _parse_auction(moves.calls, Seat.NORTH if self.dealer is None else self.dealer)
        listed_outcome, result_error = _resolve_outcome(moves.contract_statement, self.result_entry, auction.contract)
        contract = auction.contract or listed_outcome.contract
        is_ending = contract is not None and contract.is_ending
        play, play_error = _parse_play(moves.cards, self.hands, contract, auction.is_over or is_ending)
        result, claim_error = _parse_claim(moves.claim)
        if moves.claim == NO_RESULT_CLAIM and not _is_zero_claim_credible(contract, play):
            result = None
        cards = play.cards if play else ()
        if result is None and len(cards) < 4 * get_hand_size(self.hands):
            result = listed_outcome.tricks
        unattached_moves = [*moves.calls[len(auction.calls) :], *moves.cards[len(cards) :]]
        remarks = [remark for move in unattached_moves for remark in move.remarks]
        note = _join_remarks(moves.opening_remarks)
        diagnostics = (
            GameDiagnostic(GamePart.AUCTION, auction_error),
            GameDiagnostic(GamePart.PLAY, play_error),
            GameDiagnostic(GamePart.RESULT, claim_error or result_error),
        )
        return Game(
            players=self.players,
            auction=auction if auction.calls else None,
            contract=contract,
            play=play if cards or is_ending else None,
            result=None if contract and contract.is_passed_out else result,
            note=Game(note=note).build_note(remarks).strip() if remarks else note,
            hidden_seats=_compute_hidden_seats(moves.visible_seat),
            diagnostics=tuple(diagnostic for diagnostic in diagnostics if diagnostic.message),
        )


def _join_remarks(remarks: Iterable[str]) -> str:
    return "\n".join(remarks).strip()


def _compute_hidden_seats(visible_seat: str) -> frozenset[Seat]:
    seat = SEAT_BY_NAME.get(visible_seat.upper())
    return frozenset() if seat is None else frozenset(SEATS) - {seat}


def _parse_auction(moves: Sequence[RawMove], dealer: Seat) -> tuple[Auction, str]:
    auction = Auction(dealer)
    for move in moves:
        call = CALL_BY_NAME.get(move.word.upper())
        if call is None:
            return auction, defer_subject(
                _("{subject} has {text} for {seat}'s call"),
                text=quote_excerpt(move.word),
                seat=auction.next_caller.display_name,
            )
        try:
            auction = auction.with_call(
                AnnotatedCall(call, move.is_alerted, move.explanation, _join_remarks(move.remarks))
            )
        except IllegalCallError as error:
            return auction, str(error)
    return auction, ""


def _resolve_outcome(statement: str, entry: str, auction_contract: Contract | None) -> tuple[Outcome, str]:
    """Return the declared outcome and any error. `entry` may add a double and tricks to the contract `statement`."""
    if ending := parse_ending(statement):
        return Outcome(ending), ""
    declared_outcome = parse_outcome(statement)
    if declared_outcome is None or declared_outcome.contract is None:
        return _parse_result_entry(statement or entry, auction_contract)
    listed_outcome = parse_outcome(entry)
    if (
        listed_outcome
        and listed_outcome.contract
        and listed_outcome.contract._replace(risk=declared_outcome.contract.risk) == declared_outcome.contract
    ):
        return _parse_result_entry(entry, auction_contract)
    return _parse_result_entry(statement, auction_contract)


def _parse_result_entry(entry: str, auction_contract: Contract | None) -> tuple[Outcome, str]:
    """Return the outcome in `entry` and any error. Ignore an `entry` whose strain or side is not the auction's."""
    outcome = parse_outcome(entry)
    if outcome is None:
        return (
            Outcome(),
            defer_subject(
                _("{subject} has {text} in the list of results, where one such as 4HE= or 4SWx-4 should be"),
                text=quote_excerpt(entry),
            ),
        )
    if auction_contract and outcome.contract and not _is_same_strain_and_side(outcome.contract, auction_contract):
        return Outcome(), ""
    return outcome, ""


def _is_same_strain_and_side(listed_contract: Contract, auction_contract: Contract) -> bool:
    if listed_contract.declarer is None or auction_contract.declarer is None:
        return listed_contract.strain is auction_contract.strain
    return listed_contract.strain is auction_contract.strain and listed_contract.declarer.is_same_side(
        auction_contract.declarer
    )


def _parse_claim(claim: str) -> tuple[int | None, str]:
    if not claim:
        return None, ""
    if re.fullmatch("[0-9]{1,2}", claim) and int(claim) <= 13:
        return int(claim), ""
    return None, defer_subject(
        _("{subject} has a claim of {text} tricks, where a number from 0 to 13 should be"), text=quote_excerpt(claim)
    )


def _is_zero_claim_credible(contract: Contract | None, play: Play | None) -> bool:
    """Return whether mc|0| is a result: `contract` is an ending, or `play` defeats it before declarer wins a trick."""
    if contract is None or play is None:
        return False
    if contract.is_ending:
        return True
    winners = [trick.find_winner(play.trumps) for trick in play.list_tricks() if len(trick.cards) == len(SEATS)]
    return len(winners) > 13 - contract.tricks_needed and all(winner.is_same_side(play.leader) for winner in winners)


class _PlayCandidate(NamedTuple):
    play: Play
    error_message: str
    revoke_count: int


def _parse_play(
    moves: Sequence[RawMove], hands: Hands, contract: Contract | None, is_contract_certain: bool
) -> tuple[Play | None, str]:
    if not moves:
        if contract and contract.is_ending and contract.declarer is not None:
            return Play(contract.declarer.offset_by(1), contract.trumps, ()), ""
        return None, ""
    first_word = moves[0].word
    if contract and contract.is_passed_out:
        return None, defer_subject(
            _("{subject} has {text} played after all four players passed"), text=quote_excerpt(first_word)
        )
    leaders = _list_possible_leaders(first_word, hands, contract, is_contract_certain)
    if not leaders:
        return None, defer_subject(
            _("{subject} has {text} for the first card played, and no hand is known to have led it"),
            text=quote_excerpt(first_word),
        )
    # With no contract, infer trumps from the leader of each trick. If that is ambiguous, assume no trumps.
    strains = (contract.trumps,) if contract else (None, *SUITS)
    candidates = [_try_play(moves, hands, leader, trumps) for leader in leaders for trumps in strains]
    best_candidate = max(candidates, key=lambda candidate: (len(candidate.play.cards), -candidate.revoke_count))
    return best_candidate.play, best_candidate.error_message


def _list_possible_leaders(
    first_word: str, hands: Hands, contract: Contract | None, is_contract_certain: bool
) -> list[Seat]:
    """Return the seats that may have led `first_word`. A contract is certain if it was bid, or is an ending."""
    card = CARD_BY_NOTATION.get(first_word.upper())
    holders = [seat for seat in SEATS if card in (hands[seat] or ())]
    if contract and contract.declarer is not None and (is_contract_certain or not holders):
        return [contract.declarer.offset_by(1)]
    if card is None:
        return []
    return holders or [seat for seat in SEATS if hands[seat] is None]


def _try_play(moves: Sequence[RawMove], hands: Hands, leader: Seat, trumps: Suit | None) -> _PlayCandidate:
    position = Position.from_hands(hands, trumps, leader)
    cards = []
    error_message = ""
    revoke_count = 0
    for move in moves:
        try:
            card = _parse_card(move.word, position)
            next_position = position.with_card(card)
        except IllegalCardError as error:
            error_message = str(error)
            break
        if position.is_revoke(card):
            revoke_count += 1
        cards.append(AnnotatedCard(card, move.explanation, _join_remarks(move.remarks)))
        position = next_position
    return _PlayCandidate(Play(leader, trumps, tuple(cards)), error_message, revoke_count)


def _parse_card(word: str, position: Position) -> Card:
    """Return the card `word`; a suit alone is the player's lowest card in it. Raise IllegalCardError if invalid."""
    if card := CARD_BY_NOTATION.get(word.upper()):
        return card
    seat = position.next_player
    suit = SUIT_BY_MARK.get(word.upper())
    if suit is None:
        raise IllegalCardError(
            defer_subject(_("{subject} has {text} for {seat}'s card"), text=quote_excerpt(word), seat=seat.display_name)
        )
    suit_cards = [card for card in position.hands[seat] or () if card.suit is suit]
    if not suit_cards:
        raise IllegalCardError(
            defer_subject(
                _("{subject} has {seat} play a low {suit} without being known to hold one"),
                seat=seat.display_name,
                suit=suit.symbol,
            )
        )
    return min(suit_cards, key=lambda card: card.rank)
