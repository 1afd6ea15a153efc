"""An auction: which calls are legal, and the contract that it reaches."""

from collections.abc import Iterable
from typing import NamedTuple

from cardtable.errors import InvalidInputError
from cardtable.localization import _
from cardtable.model.calls import CALLS, DOUBLE, PASS, PASSED_OUT, REDOUBLE, Bid, Call, Contract, Risk
from cardtable.model.seats import COLUMN_SEATS, Seat
from cardtable.text_formatting import defer_subject

_RISK_AFTER: dict[Call, Risk] = {DOUBLE: Risk.DOUBLED, REDOUBLE: Risk.REDOUBLED}


class IllegalCallError(InvalidInputError):
    """A call breaks the laws. The message is from `defer_subject`: complete it with `fill_subject`."""


class AnnotatedCall(NamedTuple):
    call: Call
    is_alerted: bool = False
    explanation: str = ""
    comment: str = ""


class Auction(NamedTuple):
    first_seat: Seat
    calls: tuple[AnnotatedCall, ...] = ()

    def get_caller(self, index: int) -> Seat:
        return self.first_seat.offset_by(index)

    @property
    def next_caller(self) -> Seat:
        return self.get_caller(len(self.calls))

    @property
    def is_over(self) -> bool:
        calls = self.calls
        return len(calls) >= 4 and calls[-1].call is calls[-2].call is calls[-3].call is PASS

    @property
    def highest_bid(self) -> Bid | None:
        for annotated_call in reversed(self.calls):
            if isinstance(annotated_call.call, Bid):
                return annotated_call.call
        return None

    def _find_last_opponent_call(self) -> Call | None:
        """Return the last call other than a pass if an opponent of the next caller made it, or else None."""
        for index in reversed(range(len(self.calls))):
            if self.calls[index].call is not PASS:
                return None if self.get_caller(index).is_same_side(self.next_caller) else self.calls[index].call
        return None

    def is_legal(self, call: Call) -> bool:
        if self.is_over:
            return False
        if isinstance(call, Bid):
            highest_bid = self.highest_bid
            return highest_bid is None or call > highest_bid
        if call is DOUBLE:
            return isinstance(self._find_last_opponent_call(), Bid)
        return call is PASS or self._find_last_opponent_call() is DOUBLE

    def get_illegal_reason(self, call: Call) -> str:
        """Return why the next caller may not make `call`, as a `defer_subject` message, or "" if it is legal."""
        if self.is_legal(call):
            return ""
        if self.is_over:
            template = _("{subject} has {seat} call {call} after the auction has ended")
        elif call is DOUBLE:
            template = _("{subject} has {seat} double when there is no opponent's bid to double")
        elif call is REDOUBLE:
            template = _("{subject} has {seat} redouble when no opponent has just doubled")
        else:
            template = _("{subject} has {seat} bid {call}, which is not higher than {highest_bid}")
        return defer_subject(template, seat=self.next_caller.display_name, call=call, highest_bid=self.highest_bid)

    def list_legal_calls(self) -> list[Call]:
        return list(filter(self.is_legal, CALLS))

    def with_call(self, annotated_call: AnnotatedCall) -> Auction:
        if illegal_reason := self.get_illegal_reason(annotated_call.call):
            raise IllegalCallError(illegal_reason)
        return Auction(self.first_seat, (*self.calls, annotated_call))

    @property
    def contract(self) -> Contract | None:
        """The contract that the auction reached, or None until it is over."""
        if not self.is_over:
            return None
        bid = self.highest_bid
        if bid is None:
            return PASSED_OUT
        calls = [annotated_call.call for annotated_call in self.calls]
        risk = _RISK_AFTER.get(calls[-4], Risk.UNDOUBLED)  # the call before the last three passes
        final_bid_index = calls.index(bid)
        for index in range(final_bid_index % 2, final_bid_index, 2):  # that side's earlier calls
            call = calls[index]
            if isinstance(call, Bid) and call.strain is bid.strain:
                return Contract(bid.level, bid.strain, risk, self.get_caller(index))
        return Contract(bid.level, bid.strain, risk, self.get_caller(final_bid_index))

    def rotate(self, seat_offset: int) -> Auction:
        return self._replace(first_seat=self.first_seat.offset_by(seat_offset))


def arrange_auction_rows[T](first_seat: Seat, cells: Iterable[T], blank: T) -> list[list[T]]:
    """Split `cells`, one per call, into rows under `COLUMN_SEATS`, with `blank` in each column before `first_seat`.

    The last row may be short.
    """
    padded_cells = [*[blank] * COLUMN_SEATS.index(first_seat), *cells]
    return [padded_cells[start : start + 4] for start in range(0, len(padded_cells), 4)]
