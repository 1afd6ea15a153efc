"""Detects which of the three exercises printed a text, so that it opens under that exercise's rules."""

from cardtable.formats.source import normalise_text
from cardtable.formats.text.deck_rows import parse_row
from cardtable.formats.text.labels import parse_first_hand
from cardtable.model.board import Board
from cardtable.model.cards import NEW_DECK
from cardtable.model.hands import Hands, get_hand_size
from cardtable.model.rules import BLOCKS, BRIDGE, FIVE_CARD, Rules


def detect_exercise_rules(text: str, board: Board) -> Rules | None:
    """Return the rules of the exercise that printed `text`, whose first board is `board`, or None."""
    lines = [line for line in normalise_text(text).splitlines() if line.strip()]
    if not board.fixed_hands:
        return BLOCKS if _is_unlabelled_blocks_output(lines, board) else None
    size = get_hand_size(board.fixed_hands)
    if any(hand and hand.player for hand in map(parse_first_hand, lines)):
        return {BLOCKS.hand_size: BLOCKS, FIVE_CARD.hand_size: FIVE_CARD}.get(size)
    for rules in (BRIDGE, BLOCKS):
        if size == rules.hand_size and _is_sorted_deal(board.fixed_hands, rules):
            return rules
    return None


def _is_sorted_deal(hands: Hands, rules: Rules) -> bool:
    return all(hand and list(hand) == rules.sort(hand) for hand in hands)


def _is_unlabelled_blocks_output(lines: list[str], board: Board) -> bool:
    """Return whether `lines` are four sorted, unlabelled hands, which were parsed as the deck of `board`."""
    if board.deck == NEW_DECK or len(lines) < 4:
        return False
    has_one_hand_per_line = all(len(parse_row(line).cards) == BLOCKS.hand_size for line in lines[:4])
    return has_one_hand_per_line and _is_sorted_deal(board.get_hands(BLOCKS), BLOCKS)
