"""Edits to one board. Each returns the new board without the data that the edit invalidates."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from enum import IntEnum, auto
from typing import NamedTuple

from cardtable.formats import board_tags
from cardtable.formats.pbn.rotation import rotate_tags
from cardtable.formats.pbn.trick_tags import PAR_TAGS, TABLE_TAGS
from cardtable.localization import _, ngettext, pgettext
from cardtable.model.board import Board
from cardtable.model.cards import Card, Hand
from cardtable.model.dealing import is_same_deal
from cardtable.model.game import EMPTY_GAME, Game, GameDiagnostic, GamePart
from cardtable.model.hands import Hands, InvalidDealError, get_hand_size, validate_hands
from cardtable.model.play import Play, Position
from cardtable.model.questions import detach_comments, list_questions
from cardtable.model.rules import Rules
from cardtable.model.seats import SEATS, Seat, Vulnerability, get_board_dealer, get_board_vulnerability
from cardtable.text_formatting import format_list, join_sentences

MAX_LISTED_BOARDS = 12


class DataCategory(IntEnum):
    """The kinds of data that an edit can drop, in the order that a message lists them."""

    AUCTION = auto()
    PLAY = auto()
    LATER_TRICKS = auto()
    RESULT = auto()
    QUESTION = auto()
    SCORES = auto()
    OWN_SCORE = auto()
    TRICK_TABLE = auto()
    PAR = auto()
    TAG = auto()
    CONTRACT = auto()
    EXPLANATION = auto()
    FAULTY_AUCTION = auto()
    FAULTY_PLAY = auto()


class DroppedItem(NamedTuple):
    category: DataCategory
    detail: str = ""  # the trick number of LATER_TRICKS, the name of a TAG, or the calls of an EXPLANATION

    def __str__(self) -> str:
        template = {
            DataCategory.AUCTION: pgettext("dropped item", "auction"),
            DataCategory.PLAY: pgettext("dropped item", "play"),
            DataCategory.LATER_TRICKS: pgettext("dropped item", "play from trick {detail}"),
            DataCategory.RESULT: pgettext("dropped item", "result"),
            DataCategory.QUESTION: pgettext("dropped item", "question"),
            DataCategory.SCORES: pgettext("dropped item", "scores"),
            DataCategory.OWN_SCORE: pgettext("dropped item", "score"),
            DataCategory.TRICK_TABLE: pgettext("dropped item", "trick table"),
            DataCategory.PAR: pgettext("dropped item", "par"),
            DataCategory.TAG: pgettext("dropped item", "{detail} tag"),
            DataCategory.CONTRACT: pgettext("dropped item", "contract"),
            DataCategory.EXPLANATION: pgettext("dropped item", "explanation of {detail}"),
            DataCategory.FAULTY_AUCTION: pgettext("dropped item", "faulty part of the auction"),
            DataCategory.FAULTY_PLAY: pgettext("dropped item", "faulty part of the play"),
        }[self.category]
        return template.format(detail=self.detail)


AUCTION = DroppedItem(DataCategory.AUCTION)
PLAY = DroppedItem(DataCategory.PLAY)
RESULT = DroppedItem(DataCategory.RESULT)
QUESTION = DroppedItem(DataCategory.QUESTION)
SCORES = DroppedItem(DataCategory.SCORES)
OWN_SCORE = DroppedItem(DataCategory.OWN_SCORE)
TRICK_TABLE = DroppedItem(DataCategory.TRICK_TABLE)
PAR = DroppedItem(DataCategory.PAR)
ITEM_BY_PART = {GamePart.AUCTION: AUCTION, GamePart.PLAY: PLAY, GamePart.RESULT: RESULT}
_OWN_SCORE_TAGS = frozenset({"Score", "ScoreIMP", "ScoreMP", "ScorePercentage", "ScoreRubber"})
_TAGS_BY_CATEGORY = {
    SCORES: _OWN_SCORE_TAGS | {"ScoreTable"},
    OWN_SCORE: _OWN_SCORE_TAGS,
    TRICK_TABLE: TABLE_TAGS,
    PAR: PAR_TAGS,
}


class EditResult(NamedTuple):
    board: Board
    dropped_items: tuple[DroppedItem, ...] = ()


def format_item_list(dropped_items: Collection[DroppedItem]) -> str:
    return format_list(sorted(set(dropped_items)))


def describe_dropped_items(dropped_items: Collection[DroppedItem]) -> str:
    return ngettext(
        "dropped the {items}, which no longer fits", "dropped the {items}, which no longer fit", len(set(dropped_items))
    ).format(items=format_item_list(dropped_items))


def format_edit_message(message: str, dropped_items: Collection[DroppedItem]) -> str:
    """Return `message`, followed by a sentence that lists `dropped_items` if there are any."""
    return join_sentences(message, describe_dropped_items(dropped_items)) if dropped_items else message


def format_board_numbers(numbers: Sequence[int]) -> str:
    """Return "board 3" or "boards 3, 4 and 7". Only count the `numbers` after the first MAX_LISTED_BOARDS."""
    template = ngettext("board {numbers}", "boards {numbers}", len(numbers))
    return template.format(numbers=format_list(numbers, MAX_LISTED_BOARDS))


def _without_part(board: Board, part: GamePart) -> Board:
    """Return `board` without `part` of its game. Its comments are the user's text, so move them to the note."""
    game = board.game
    board = board.with_game(
        diagnostics=tuple(diagnostic for diagnostic in game.diagnostics if diagnostic.part is not part)
    )
    if part is GamePart.AUCTION and game.auction:
        return board.with_record(replace(detach_comments(board.game, range(game.call_count)), auction=None))
    if part is GamePart.PLAY and game.play:
        return board.with_record(
            replace(detach_comments(board.game, range(game.call_count, game.step_count)), play=None)
        )
    if part is GamePart.RESULT:
        return board.with_game(contract=None, result=None)
    return board


def list_dropped_questions(before: Game, after: Game) -> tuple[DroppedItem, ...]:
    """Return (QUESTION,) if `after` has fewer questions than `before`, or else ()."""
    return (QUESTION,) if len(list_questions(after)) < len(list_questions(before)) else ()


def drop_stale_data(board: Board, parts: Iterable[GamePart] = (), categories: Iterable[DroppedItem] = ()) -> EditResult:
    """Drop `parts` of the game of `board`, and the tags of `categories`."""
    dropped_items = []
    for part in parts:
        previous_board, board = board, _without_part(board, part)
        if board.game != previous_board.game:
            dropped_items += [ITEM_BY_PART[part], *list_dropped_questions(previous_board.game, board.game)]
    for category in categories:
        if any(board_tags.get_tag_value(board, name) for name in _TAGS_BY_CATEGORY[category]):
            board = board_tags.without_tags(board, _TAGS_BY_CATEGORY[category])
            dropped_items.append(category)
    return EditResult(board, tuple(dict.fromkeys(dropped_items)))


def with_fixed_hands(board: Board, rules: Rules) -> Board:
    """Return `board` with fixed hands, which another dealer or rule set no longer changes."""
    return board._replace(fixed_hands=board.get_hands(rules))


def with_original_hands(original_board: Board, edited_board: Board, rules: Rules) -> Board:
    """Return `edited_board`, with the hands of `original_board` fixed if it now has a game or a question."""
    if edited_board.fixed_hands or edited_board.game == EMPTY_GAME:
        return edited_board
    return edited_board._replace(fixed_hands=original_board.get_hands(rules))


def with_dealer(board: Board, dealer: Seat) -> EditResult:
    if dealer is board.dealer:
        return EditResult(board)
    game = board.game
    if game.auction:
        is_stale = game.auction.first_seat is not dealer
    else:
        is_stale = any(diagnostic.part is GamePart.AUCTION for diagnostic in game.diagnostics)
    return drop_stale_data(board._replace(dealer=dealer), (GamePart.AUCTION, GamePart.PLAY) if is_stale else (), [PAR])


def with_dealer_and_vulnerability(board: Board, dealer: Seat | None, vulnerable: Vulnerability | None) -> EditResult:
    """Set `dealer` and `vulnerable`. None leaves either unchanged."""
    dealer_edit = EditResult(board) if dealer is None else with_dealer(board, dealer)
    if vulnerable in (None, board.vulnerable):
        return dealer_edit
    vulnerability_edit = drop_stale_data(dealer_edit.board._replace(vulnerable=vulnerable), categories=[SCORES, PAR])
    return EditResult(vulnerability_edit.board, dealer_edit.dropped_items + vulnerability_edit.dropped_items)


def with_note(board: Board, text: str) -> Board:
    return board.with_game(note=text.strip())


def _count_legal_cards(play: Play, old_hands: Hands, new_hands: Hands) -> int:
    """Return how many cards of `play`, from the lead on, are legal with `new_hands`. A recorded revoke is allowed."""
    position = Position.from_hands(new_hands, play.trumps, play.leader)
    for index, (played, old_position) in enumerate(zip(play.cards, play.list_positions(old_hands), strict=False)):
        card = played.card
        if card not in position.list_playable_cards() or (
            position.is_revoke(card) and not old_position.is_revoke(card)
        ):
            return index
        position = position.with_card(card)
    return len(play.cards)


def _truncate_play(board: Board, card_count: int) -> EditResult:
    """Keep the first `card_count` cards of the play, and drop the rest and the result."""
    old = board.game
    game = detach_comments(old, range(old.call_count + card_count, old.step_count))
    assert game.play
    play: Play | None = game.play._replace(cards=game.play.cards[:card_count])
    if not card_count and game.contract and game.contract.level and game.contract.declarer is not None:
        play = None  # the contract implies its leader and trumps
    game = replace(game, play=play, result=None)
    dropped_items = [DroppedItem(DataCategory.LATER_TRICKS, str(card_count // 4 + 1)) if card_count else PLAY]
    if old.result is not None:
        dropped_items.append(RESULT)
    return EditResult(board.with_record(game), (*dropped_items, *list_dropped_questions(old, game)))


def list_faulty_parts(diagnostics: Iterable[GameDiagnostic]) -> list[DroppedItem]:
    """Return an item for the unparsed text that is lost when the part with each of `diagnostics` is rewritten."""
    categories = {GamePart.AUCTION: DataCategory.FAULTY_AUCTION, GamePart.PLAY: DataCategory.FAULTY_PLAY}
    return [DroppedItem(categories[diagnostic.part]) for diagnostic in diagnostics if diagnostic.part in categories]


def _with_cards(board: Board, modified_board: Board, rules: Rules) -> EditResult:
    """Return `modified_board`, with the play truncated at the first card that its new hands make illegal."""
    old_hands, new_hands, play = board.get_hands(rules), modified_board.get_hands(rules), board.game.play
    if is_same_deal(old_hands, new_hands):
        return EditResult(modified_board)
    edit = EditResult(modified_board if board.game == EMPTY_GAME else with_fixed_hands(modified_board, rules))
    if play and (card_count := _count_legal_cards(play, old_hands, new_hands)) < len(play.cards):
        edit = _truncate_play(edit.board, card_count)
    untagged = drop_stale_data(edit.board.with_game(diagnostics=()), categories=_TAGS_BY_CATEGORY)
    faulty_parts = list_faulty_parts(board.game.diagnostics)
    return EditResult(untagged.board, (*edit.dropped_items, *faulty_parts, *untagged.dropped_items))


def _substitute_cards(cards: Hand | None, substitutions: dict[Card, Card]) -> Hand | None:
    return cards and tuple(substitutions.get(card, card) for card in cards)


def swap_cards(board: Board, first_card: Card, second_card: Card, rules: Rules) -> EditResult:
    substitutions = {first_card: second_card, second_card: first_card}
    hands = board.fixed_hands and tuple(_substitute_cards(hand, substitutions) for hand in board.fixed_hands)
    return _with_cards(
        board, board._replace(deck=_substitute_cards(board.deck, substitutions), fixed_hands=hands), rules
    )


def _match_cards_by_suit(incoming_cards: list[Card], outgoing_cards: list[Card]) -> dict[Card, Card]:
    """Pair each of `incoming_cards` with one of `outgoing_cards`, of the same suit while one remains."""
    pairs: dict[Card, Card] = {}
    outgoing_cards = list(outgoing_cards)
    for card in incoming_cards:
        if same_suit_cards := [candidate for candidate in outgoing_cards if candidate.suit is card.suit]:
            pairs[card] = same_suit_cards[0]
            outgoing_cards.remove(same_suit_cards[0])
    unpaired_cards = [card for card in incoming_cards if card not in pairs]
    return pairs | dict(zip(unpaired_cards, outgoing_cards, strict=False))


def with_hand(board: Board, seat: Seat, hand: Hand, rules: Rules) -> EditResult:
    """Give `hand` to `seat`. The previous holder of each new card gets an old one, of the same suit if possible."""
    hands = board.get_hands(rules)
    size = get_hand_size(hands)
    if duplicate_card := next((card for card in hand if hand.count(card) > 1), None):
        raise InvalidDealError(_("{subject} has the {card} twice"), card=duplicate_card)
    if len(hand) != size:
        template = ngettext(
            "{subject} has {count} card, and needs {size}", "{subject} has {count} cards, and needs {size}", len(hand)
        )
        raise InvalidDealError(template, count=len(hand), size=size)
    old_hand = hands[seat] or ()
    if unavailable_cards := [
        card for card in hand if not old_hand and any(card in (other_hand or ()) for other_hand in hands)
    ]:
        raise InvalidDealError(
            _("{subject} has the {cards}, which another seat holds"), cards=format_list(unavailable_cards)
        )
    incoming_cards = [card for card in hand if card not in old_hand]
    outgoing_cards = [card for card in old_hand if card not in hand]
    substitutions = _match_cards_by_suit(incoming_cards, outgoing_cards)
    new_hands = [_substitute_cards(other_hand, substitutions) for other_hand in hands]
    new_hands[seat] = hand
    return _with_cards(board, board._replace(deck=None, fixed_hands=validate_hands(new_hands)), rules)


def compute_offset_for_declarer(board: Board) -> int | None:
    """Return the seat offset that makes South declarer, or None if `board` has no declarer."""
    contract = board.game.contract
    if contract is None or contract.declarer is None:
        return None
    return (Seat.SOUTH - contract.declarer) % 4


def rotate_board(board: Board, seat_offset: int) -> EditResult:
    """Move each hand `seat_offset` seats clockwise, with its dealer, vulnerability, name, calls and tricks."""
    board, dropped_tags = rotate_tags(board, seat_offset)
    dropped_items = [DroppedItem(DataCategory.TAG, name) for name in dropped_tags]
    dropped_items += list_faulty_parts(board.game.diagnostics)
    dealer = board.dealer
    if dealer is not None or not board.fixed_hands:
        dealer = board.effective_dealer.offset_by(seat_offset)
    board = board._replace(
        fixed_hands=board.fixed_hands and tuple(board.fixed_hands[seat.offset_by(-seat_offset)] for seat in SEATS),
        dealer=dealer,
        vulnerable=board.vulnerable and board.vulnerable.rotate(seat_offset),
    )
    return EditResult(
        board.with_record(replace(board.game.rotate(seat_offset), diagnostics=())), tuple(dict.fromkeys(dropped_items))
    )


def compute_offset_for_number(board: Board) -> int:
    """Return the seat offset that gives `board` the dealer of its number, or 0 if it has no number or no dealer."""
    if not board.number:
        return 0
    if board.dealer is not None or not board.fixed_hands:
        return (get_board_dealer(board.number) - board.effective_dealer) % 4
    auction = board.game.auction
    return (get_board_dealer(board.number) - auction.first_seat) % 4 if auction else 0


def rotate_to_match_number(board: Board) -> EditResult:
    """Rotate `board` until it has the dealer of its number, and set that number's vulnerability.

    Drop the scores and par if that changes who is vulnerable. Return a board with no number unchanged.
    """
    if not board.number:
        return EditResult(board)
    dealer, vulnerable = get_board_dealer(board.number), get_board_vulnerability(board.number)
    seat_offset = compute_offset_for_number(board)
    if board.dealer is None or not board.vulnerable:
        board = board._replace(dealer=dealer.offset_by(-seat_offset)).with_implied_metadata()
    rotation_edit = rotate_board(board, seat_offset) if seat_offset else EditResult(board)
    edit = with_dealer_and_vulnerability(rotation_edit.board, None, vulnerable)
    return EditResult(edit.board, rotation_edit.dropped_items + edit.dropped_items)
