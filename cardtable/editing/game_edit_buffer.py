"""The edit buffer for entering a board's calls, contract and result."""

from dataclasses import dataclass, replace

from cardtable.editing import edits
from cardtable.editing.edits import DataCategory, DroppedItem, EditResult
from cardtable.formats import board_tags
from cardtable.model.auction import AnnotatedCall, Auction
from cardtable.model.board import Board
from cardtable.model.calls import Bid, Call, Contract
from cardtable.model.game import Game, GamePart
from cardtable.model.hands import Hands, get_hand_size
from cardtable.model.lessons import Answer, Question, format_note
from cardtable.model.play import Play
from cardtable.model.questions import (
    StepQuestion,
    anchor_bidding_question,
    detach_note_question,
    find_question,
    format_detached_comment,
    get_note_question_step,
    parse_comment,
    parse_step_comments,
    with_question,
)
from cardtable.model.rules import Rules
from cardtable.text_formatting import format_list

_TOTAL_TRICKS = 13


def _list_calls(auction: Auction | None) -> tuple[Call, ...]:
    return tuple(annotated_call.call for annotated_call in auction.calls) if auction else ()


@dataclass(frozen=True)
class GameEditBuffer:
    """A game being edited. Only `build_edit` drops a stale play or result, so undoing a call loses nothing."""

    board: Board
    rules: Rules
    auction: Auction
    play: Play | None  # the board's, with its comments as they are now
    declared_contract: Contract | None  # a contract that no auction gave
    claimed_tricks: int | None = None
    has_claim: bool = False  # the user has given the result, or said that it is unknown
    undone_auctions: tuple[Auction, ...] = ()  # each ends in a removed call that had annotations

    @classmethod
    def from_board(cls, board: Board, rules: Rules) -> GameEditBuffer:
        game = board.game
        auction = game.auction or Auction(board.with_implied_metadata().effective_dealer)
        return cls(board, rules, auction, game.play, None if auction.is_over else game.contract)

    @property
    def hands(self) -> Hands:
        return self.board.get_hands(self.rules)

    @property
    def needs_dealer(self) -> bool:
        return self.board.dealer is None and not _list_calls(self.board.game.auction)

    def with_call(self, call: Call) -> GameEditBuffer:
        """Append `call`, restoring its annotations if it was undone. Raise IllegalCallError if it is illegal."""
        auction = self.auction.with_call(AnnotatedCall(call))
        for matching_auction in self.undone_auctions:
            if _list_calls(matching_auction) == _list_calls(auction):
                remaining = tuple(undone for undone in self.undone_auctions if undone is not matching_auction)
                auction = self.auction.with_call(matching_auction.calls[-1])
                return replace(self, auction=auction, undone_auctions=remaining)
        return replace(self, auction=auction)

    def without_last_call(self) -> GameEditBuffer:
        calls = self.auction.calls
        undone_auctions = self.undone_auctions
        if calls and calls[-1] != AnnotatedCall(calls[-1].call):
            undone_auctions = (self.auction, *undone_auctions)
        return replace(self, auction=self.auction._replace(calls=calls[:-1]), undone_auctions=undone_auctions)

    def truncate_calls(self, call_count: int) -> GameEditBuffer:
        """Return a copy with only the first `call_count` calls."""
        edit_buffer = self
        while len(edit_buffer.auction.calls) > call_count:
            edit_buffer = edit_buffer.without_last_call()
        return edit_buffer

    def with_call_replaced(self, index: int, annotated_call: AnnotatedCall) -> GameEditBuffer:
        calls = list(self.auction.calls)
        calls[index] = annotated_call
        return replace(self, auction=self.auction._replace(calls=tuple(calls)))

    def with_contract(self, contract: Contract | None) -> GameEditBuffer:
        return replace(self, declared_contract=contract)

    def with_result(self, tricks: int | None) -> GameEditBuffer:
        return replace(self, claimed_tricks=tricks, has_claim=True)

    @property
    def _common_call_count(self) -> int:
        """The length of the common prefix of this auction and the board's."""
        pairs = list(zip(_list_calls(self.auction), _list_calls(self.board.game.auction), strict=False))
        return next((index for index, (new_call, old_call) in enumerate(pairs) if new_call != old_call), len(pairs))

    @property
    def _has_changed_calls(self) -> bool:
        return _list_calls(self.auction) != _list_calls(self.board.game.auction)

    @property
    def contract(self) -> Contract | None:
        if self.auction.calls and not self._has_changed_calls:
            return self.board.game.contract  # even where a file's auction disagrees with it
        if self.auction.is_over:
            return self.auction.contract
        highest_bid, contract = self.auction.highest_bid, self.declared_contract
        if highest_bid and contract and (contract.strain is None or highest_bid > Bid(contract.level, contract.strain)):
            return None
        return contract

    @property
    def _has_same_strain_and_declarer(self) -> bool:
        """Whether the contract keeps the board's strain and declarer, where the board has them."""
        old_contract, new_contract = self.board.game.contract, self.contract
        if old_contract == new_contract:
            return True
        if new_contract is None or new_contract.is_passed_out:
            return False
        return old_contract is None or (
            old_contract.strain is new_contract.strain and old_contract.declarer in (None, new_contract.declarer)
        )

    @property
    def is_play_retained(self) -> bool:
        old_contract, new_contract = self.board.game.contract, self.contract
        if not self._has_same_strain_and_declarer:
            return False
        if (
            self.play is None
            or new_contract is None
            or new_contract.declarer is None
            or (old_contract and old_contract.declarer is not None)
        ):
            return True
        return self.play.trumps is new_contract.trumps and self.play.leader is new_contract.declarer.offset_by(1)

    @property
    def possible_results(self) -> range:
        """The numbers of tricks that declarer can still end with, given the recorded play."""
        contract = self.contract
        if contract is None or contract.is_passed_out:
            return range(0)
        total_tricks = _TOTAL_TRICKS if contract.level else get_hand_size(self.hands)
        if self.play is None or not self.is_play_retained or contract.declarer is None:
            return range(total_tricks + 1)
        winners = [trick.find_winner(self.play.trumps) for trick in self.play.list_tricks() if len(trick.cards) == 4]
        tricks_won = sum(1 for winner in winners if winner.is_same_side(contract.declarer))
        return range(tricks_won, tricks_won + total_tricks - len(winners) + 1)

    @property
    def result(self) -> int | None:
        game, possible_results = self.board.game, self.possible_results
        is_fixed = len(possible_results) == 1
        if self.has_claim and not is_fixed:
            if self.claimed_tricks is not None and self.claimed_tricks in possible_results:
                return self.claimed_tricks
            if self.claimed_tricks is None:
                return None
        if self.is_play_retained and (game.result is not None or self.contract == game.contract):
            return game.result
        return possible_results[0] if is_fixed else None

    def _build_game(self) -> Game:
        game = self.board.game
        auction: Auction | None = self.auction
        if not self.auction.calls:
            auction = None if self._has_changed_calls else game.auction
        return replace(game, auction=auction, play=self.play, contract=self.contract, result=self.result)

    def _list_dropped_items(self, new_game: Game) -> list[DroppedItem]:
        """Return what the edit to `new_game` would drop although the user did not remove it."""
        old_game = self.board.game
        explained_calls = [undone.calls[-1].call for undone in self.undone_auctions if undone.calls[-1].explanation]
        dropped_items = [DroppedItem(DataCategory.EXPLANATION, format_list(explained_calls))] if explained_calls else []
        if old_game.result is not None and not self.is_play_retained and not self.has_claim:
            dropped_items.append(edits.RESULT)
        if self.declared_contract and new_game.contract is None:
            dropped_items.append(DroppedItem(DataCategory.CONTRACT))
        return dropped_items

    def _find_retained_questions(self) -> dict[int, StepQuestion]:
        """Return, by their old steps, the questions that still apply although a call that stored them was removed."""
        old_game, calls, step = self.board.game, self.auction.calls, self._common_call_count
        if not (old_game.auction and calls and step < old_game.call_count):
            return {}
        retained_questions = {}
        if step_question := find_question(old_game, step):
            retained_questions[step] = step_question
        last_comment = parse_step_comments(old_game)[old_game.call_count - 1]
        if last_comment.question and old_game.auction.is_over and self.auction.is_over and self.is_play_retained:
            retained_questions[old_game.call_count] = StepQuestion(
                len(calls), Question(last_comment.question), Answer(last_comment.inline_answer)
            )
        return retained_questions

    def _is_step_retained(self, step: int) -> bool:
        """Return whether the board's call or card at `step` is still in the buffer."""
        return step < self._common_call_count if step < self.board.game.call_count else self.is_play_retained

    def _move_comments_to_note(self, board: Board, retained_questions: dict[int, StepQuestion]) -> Board:
        """Return `board` with the comments on removed moves in its note, except for `retained_questions`."""
        if 0 in retained_questions:
            board = board.with_game(note=format_note("", board.game.answer))
        elif (step := get_note_question_step(self.board.game)) is not None and not self._is_step_retained(step):
            board = board.with_record(detach_note_question(board.game))
        comments = []
        for auction in self.undone_auctions:
            parts, call_count = parse_comment(auction.calls[-1].comment), len(auction.calls)
            if call_count - 1 in retained_questions:
                parts = parts._replace(answer=None)
            if call_count in retained_questions:
                parts = parts._replace(question="", inline_answer="")
            comments.append(format_detached_comment(parts))
        if self.play and not self.is_play_retained:
            comments += [format_detached_comment(parse_comment(move.comment)) for move in self.play.cards]
            cards = [annotated_card._replace(comment="") for annotated_card in self.play.cards]
            board = board.with_game(play=self.play._replace(cards=tuple(cards)))
        return board_tags.with_appended_note(board, comments)

    def build_edit(self) -> EditResult:
        old_game, new_game = self.board.game, self._build_game()
        is_extended = self._common_call_count == old_game.call_count < new_game.call_count
        if is_extended and (anchored := anchor_bidding_question(old_game)) is not old_game and anchored.auction:
            auction = self.auction._replace(calls=anchored.auction.calls + self.auction.calls[old_game.call_count :])
            return replace(self, board=self.board.with_record(anchored), auction=auction).build_edit()
        if new_game == old_game and not any(undone.calls[-1].comment for undone in self.undone_auctions):
            return EditResult(self.board)
        board = edits.with_fixed_hands(self.board, self.rules)
        dropped_items = self._list_dropped_items(new_game)
        is_outcome_changed = (new_game.contract, new_game.result) != (old_game.contract, old_game.result)
        # A changed part is rewritten, which loses the unparsed text after its error.
        is_rewritten = {
            GamePart.AUCTION: new_game.auction != old_game.auction,
            GamePart.PLAY: new_game.play != old_game.play and self.is_play_retained,
            GamePart.RESULT: is_outcome_changed or self._has_changed_calls,
        }
        dropped_items += edits.list_faulty_parts(error for error in old_game.diagnostics if is_rewritten[error.part])
        diagnostics = tuple(error for error in old_game.diagnostics if not is_rewritten[error.part])
        board = board.with_record(replace(new_game, diagnostics=diagnostics))
        retained_questions = self._find_retained_questions()
        board = self._move_comments_to_note(board, retained_questions)
        categories = [edits.OWN_SCORE] if is_outcome_changed else []
        if self.needs_dealer and self._has_changed_calls and self.auction.calls:
            board = board._replace(dealer=self.auction.first_seat)
            categories.append(edits.PAR)
        drop_result = edits.drop_stale_data(board, [] if self.is_play_retained else [GamePart.PLAY], categories)
        board = drop_result.board
        for step_question in retained_questions.values():
            board = board.with_record(
                with_question(board.game, step_question.step, step_question.question, step_question.answer)
            )
        if self._has_changed_calls or not self.is_play_retained:
            dropped_items += edits.list_dropped_questions(old_game, board.game)
        return EditResult(board, tuple(dict.fromkeys([*drop_result.dropped_items, *dropped_items])))
