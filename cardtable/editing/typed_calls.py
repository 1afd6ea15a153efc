"""Parses typed calls, such as "1n p 2c! x ap", into a GameEditBuffer."""

from typing import NamedTuple

from cardtable.editing.game_edit_buffer import GameEditBuffer
from cardtable.formats.diagnostics import quote_excerpt
from cardtable.localization import _, pgettext
from cardtable.model.auction import IllegalCallError
from cardtable.model.calls import CALL_BY_NAME, PASS
from cardtable.text_formatting import fill_subject

_ALL_PASS = "AP"
_ALERT = "!"


class TypedCallsResult(NamedTuple):
    edit_buffer: GameEditBuffer
    remaining_text: str = ""  # from the first rejected word, since later calls would go to the wrong seats
    error_message: str = ""


def _apply_word(edit_buffer: GameEditBuffer, word: str) -> GameEditBuffer:
    if word.upper() == _ALL_PASS:
        while not edit_buffer.auction.is_over:
            edit_buffer = edit_buffer.with_call(PASS)
        return edit_buffer
    edit_buffer = edit_buffer.with_call(CALL_BY_NAME[word.upper().removesuffix(_ALERT)])
    if word.endswith(_ALERT):
        return edit_buffer.with_call_replaced(-1, edit_buffer.auction.calls[-1]._replace(is_alerted=True))
    return edit_buffer


def apply_typed_calls(edit_buffer: GameEditBuffer, text: str) -> TypedCallsResult:
    remaining_text = text.lstrip()
    while remaining_text:
        word = remaining_text.split()[0]
        if word.upper() != _ALL_PASS and word.upper().removesuffix(_ALERT) not in CALL_BY_NAME:
            template = _("{text} is not a call. Type calls such as 1n, 2c, p, x, xx or ap.")
            return TypedCallsResult(edit_buffer, remaining_text, template.format(text=quote_excerpt(word)))
        try:
            edit_buffer = _apply_word(edit_buffer, word)
        except IllegalCallError as error:
            reason = fill_subject(str(error), pgettext("the call", "it"))
            message = _("{text} was not taken: {reason}.").format(text=quote_excerpt(word), reason=reason)
            return TypedCallsResult(edit_buffer, remaining_text, message)
        remaining_text = remaining_text.removeprefix(word).lstrip()
    return TypedCallsResult(edit_buffer)
