"""The comments and result messages shown at each step of Play mode."""

from collections.abc import Iterator
from dataclasses import replace

from cardtable.analysis import solver
from cardtable.localization import _, ngettext
from cardtable.model.game import Game, GamePart
from cardtable.model.lessons import unescape_labels
from cardtable.model.play import Position
from cardtable.model.questions import parse_comment
from cardtable.model.result_formatting import format_result, format_score
from cardtable.model.viewpoint import Viewpoint
from cardtable.text_formatting import fill_subject, to_sentence_case
from cardtable.workspace.play.replay import Replay


def _strip_displayed_parts(comment: str, view: Viewpoint) -> str:
    """Return `comment` without the open question and the latest answer, which are displayed separately."""
    parts = parse_comment(comment)
    if view.open_question:
        parts = parts._replace(question="", inline_answer="")
    if view.answered_question and view.answered_question.step == view.game.step_count:
        parts = parts._replace(question="", inline_answer="")
    elif view.answered_question:
        parts = parts._replace(answer=None)
    return unescape_labels(comment if parts == parse_comment(comment) else parts.text)


def iter_step_comments(view: Viewpoint, position: Position | None) -> Iterator[str]:
    """Yield the explanation and comment of the last call or card in `view`. Items may be empty."""
    auction, play = view.game.auction, view.game.play
    if play and play.cards and position:
        annotated_card = play.cards[-1]
        yield annotated_card.explanation and f"{annotated_card.card}: {annotated_card.explanation}"
        yield _strip_displayed_parts(annotated_card.comment, view)
        trick = position.trick if position.trick.cards else position.tricks[-1]
        seat, led_suit = trick.get_player(len(trick.cards) - 1), trick.cards[0].suit
        if annotated_card.card.suit is not led_suit and any(
            card.suit is led_suit for card in position.hands[seat] or ()
        ):
            message = _("{seat} revokes: the {card} does not follow suit.")
            yield message.format(seat=seat.display_name, card=annotated_card.card)
    elif auction and auction.calls:
        annotated_call = auction.calls[-1]
        if annotated_call.explanation:
            yield f"{annotated_call.call}: {annotated_call.explanation}"
        elif annotated_call.is_alerted:
            yield _("{call}: alerted").format(call=annotated_call.call)
        yield _strip_displayed_parts(annotated_call.comment, view)


def _format_outcome(game: Game, view: Viewpoint) -> str:
    parts = [format_result(game), format_score(game.compute_score(view.board.vulnerable))]
    return " ".join(f"{part}." for part in parts if part)


def _iter_result_messages(view: Viewpoint, position: Position, replay: Replay) -> Iterator[str]:
    game, declared_tricks = view.game, replay.line.game.result
    assert game.declarer is not None
    declarer_tricks = position.count_tricks_won(game.declarer)
    if game.contract and game.contract.level and position.total_tricks == 13:
        yield _format_outcome(replace(game, result=declarer_tricks), view)
    else:
        yield ngettext(
            "{seat}'s side takes {won_count} of {count} trick.",
            "{seat}'s side takes {won_count} of {count} tricks.",
            position.total_tricks,
        ).format(seat=game.declarer.display_name, won_count=declarer_tricks, count=position.total_tricks)
    if declared_tricks is not None and declared_tricks != declarer_tricks:
        yield ngettext(
            "The record's result is {count} trick.", "The record's result is {count} tricks.", declared_tricks
        ).format(count=declared_tricks)
    if replay.line.is_practice and replay.opening_values:
        seat = min(replay.user_seats)
        best_tricks = max(replay.opening_values.values())
        if not seat.is_same_side(position.tricks[0].leader):
            best_tricks = position.total_tricks - best_tricks
        won_count = position.count_tricks_won(seat)
        if won_count >= best_tricks:
            message = ngettext(
                "Your side took {count} trick, which is the most that was possible.",
                "Your side took {count} tricks, which is the most that was possible.",
                won_count,
            )
        else:
            message = ngettext(
                "Your side took {count} trick. Best play takes {best_count}.",
                "Your side took {count} tricks. Best play takes {best_count}.",
                won_count,
            )
        yield message.format(count=won_count, best_count=best_tricks)


def iter_end_messages(view: Viewpoint, position: Position | None, replay: Replay) -> Iterator[str]:
    """Yield why the board cannot be played, if so, and at the last step of `replay` how its line ends."""
    game = view.game
    if replay.is_game and not replay.user_seats:
        yield _("A game needs four hands of 13 cards, so this board cannot be played.")
    elif replay.session and not all(replay.line.hands):
        yield _("The solver needs all four hands, so this board cannot be practised.")
    elif replay.is_in_progress and position and not solver.is_installed():
        yield _("The computer cannot play its cards: {reason}.").format(reason=solver.SolverNotInstalledError())
    if not replay.is_at_end:
        return
    if position and position.is_over:
        yield from _iter_result_messages(view, position, replay)
        return
    if replay.line.claimed_tricks is not None:
        yield " ".join([_("The rest is claimed."), _format_outcome(game, view)])
    if replay.line.tried_cards is not None:
        return
    yield from (
        to_sentence_case(fill_subject(diagnostic.message, _("the record"))) + "."
        for diagnostic in game.diagnostics
        if diagnostic.part is not GamePart.RESULT
    )
    has_cards = bool(game.play and game.play.cards)
    if game.contract and game.contract.is_passed_out:
        yield _("Passed out: nobody plays.")
    elif replay.is_lesson and game.result is None:
        return  # the lesson prompt gives the next action
    elif position is None and view.hidden_seats and game.auction and not game.auction.is_over:
        yield _("The auction stops here.")
    elif position is None:
        yield _("The record gives no contract and declarer. Choose them to play the cards.")
    elif game.result is not None:
        message = _("The rest is claimed.") if has_cards else _("The play is not recorded.")
        yield f"{message} {_format_outcome(game, view)}"
    elif has_cards:
        yield _("The record stops here. Click a card to play on.")
    else:
        yield _("No play is recorded. Click a card to lead it.")
