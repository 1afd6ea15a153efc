"""How to Play: its pages, and the truth of its text under random play."""

import re
from random import Random

import pytest

from cardtable.engine.card_play.player_state import PlayerState
from cardtable.errors import CommandRejectedError
from cardtable.model.calls import CALL_BY_NAME
from cardtable.model.cards import CARD_BY_NOTATION, Suit
from cardtable.model.seats import Seat
from cardtable.tasks import run_to_completion
from cardtable.workspace.play.computer_game_controller import ComputerMove
from cardtable.workspace.play.tutorial_advice import Tactic, advise_card
from cardtable.workspace.play.tutorial_board import TUTORIAL_BOARD
from cardtable.workspace.scene import Outcome
from tests.workspace.play.helpers import create_workspace, get_visible_seats


def start_tutorial():
    workspace = create_workspace(TUTORIAL_BOARD)
    workspace.computer_game.start_tutorial()
    return workspace


def skip_pages(workspace):
    while workspace.scene.lesson.action:
        workspace.computer_game.advance_tutorial()


def iter_user_turns(workspace, random):
    """Play random cards for the defenders, and yield the full position at each turn of the user."""
    skip_pages(workspace)
    workspace.computer_game.call(CALL_BY_NAME["4S"])
    skip_pages(workspace)
    while not (replay := workspace.replay).is_score_visible:
        if replay.is_user_turn:
            yield replay.position
        else:
            cards = replay.position.list_legal_cards()
            workspace.computer_game.apply_move(ComputerMove(replay.line, random.choice(cards) if cards else None))


def list_true_tactics(position, card):
    """Return the tactics whose text is true of `card` in `position`, which has all four hands."""

    def list_ranks(suit, *seats):
        return [other.rank for seat in seats for other in position.hands[seat] if other.suit is suit]

    def compute_strength(other):
        return other.suit is Suit.SPADES, other.suit is cards[0].suit, other.rank

    seat, cards = position.next_player, position.trick.cards
    partner, is_trump = seat.offset_by(2), card.suit is Suit.SPADES
    conditions = {Tactic.PLAY_TRUMP: len(list_ranks(Suit.SPADES, seat)) == len(position.hands[seat])}
    if cards:
        winner, is_following = max(cards, key=compute_strength), card.suit is cards[0].suit
        can_win = any(compute_strength(other) > compute_strength(winner) for other in position.list_legal_cards())
        conditions |= {
            Tactic.FOLLOW_FROM_DUMMY: is_following and seat is Seat.NORTH,
            Tactic.FOLLOW_HIGH: is_following and compute_strength(card) > compute_strength(winner),
            Tactic.FOLLOW_LOW: is_following and cards[-2:-1] == (winner,),
            Tactic.FOLLOW_AND_LOSE: is_following and not can_win,
            Tactic.RUFF: is_trump and not list_ranks(cards[0].suit, seat),
            Tactic.DISCARD: not is_trump and not list_ranks(cards[0].suit, seat),
        }
    else:
        top_rank = max(list_ranks(card.suit, Seat.EAST, Seat.WEST), default=0)
        conditions |= {
            Tactic.DRAW_TRUMPS: is_trump and top_rank,
            Tactic.DRAW_MORE_TRUMPS: is_trump and top_rank,
            Tactic.LEAD_FOR_RUFF: not list_ranks(card.suit, partner) and list_ranks(Suit.SPADES, partner),
            Tactic.CROSS: max(list_ranks(card.suit, partner), default=0) > max(top_rank, card.rank),
            Tactic.CASH: card.rank > top_rank,
            Tactic.LEAD_LOW: not is_trump and list_ranks(Suit.SPADES, seat),
            Tactic.LEAD_ANY: all(
                other.rank < max(list_ranks(other.suit, Seat.EAST, Seat.WEST), default=0)
                for other in position.hands[seat]
            ),
        }
    return [tactic for tactic, is_true in conditions.items() if is_true]


def test_pages_reveal_points_and_then_dummy():
    workspace, states = start_tutorial(), []
    while workspace.scene.lesson.action:
        states.append((get_visible_seats(workspace), workspace.scene.announced_points))
        workspace.computer_game.advance_tutorial()
    points = (3, 5, 25, 7)
    assert states == [("S", ()), ("S", ()), ("S", points), ("NS", points), ("NS", points), ("NS", points)]
    assert list(workspace.scene.play.call_options) == [CALL_BY_NAME["4S"]]


def test_page_pauses_user_and_computer():
    workspace = start_tutorial()
    with pytest.raises(CommandRejectedError, match="Go on"):
        workspace.computer_game.call(CALL_BY_NAME["4S"])
    skip_pages(workspace)
    workspace.computer_game.call(CALL_BY_NAME["4S"])
    assert run_to_completion(workspace.computer_game.choose_move(None)) is None


def test_text_is_true_under_random_play():
    seen_tactics = set()
    for seed in range(25):
        workspace, random = start_tutorial(), Random(seed)
        for position in iter_user_turns(workspace, random):
            scene = workspace.scene
            tactic, card = advise_card(PlayerState(workspace.viewpoint))
            seen_tactics.add(tactic)
            assert card in position.list_legal_cards()
            assert str(card) in scene.comments
            assert tactic in list_true_tactics(position, card)
            hidden_cards = position.hands[Seat.EAST] + position.hands[Seat.WEST]
            named_cards = re.findall(r"[♠♥♦♣]\w+", f"{scene.lesson.verdict} {scene.comments}")
            assert not set(hidden_cards) & {CARD_BY_NOTATION[name] for name in named_cards}
            if tactic is Tactic.DRAW_MORE_TRUMPS:
                assert f"have {sum(other.suit is Suit.SPADES for other in hidden_cards)}." in scene.comments
            workspace.replay_controller.play(random.choice(position.list_legal_cards()))
        trick_count = workspace.viewpoint.game.result
        score = 300 + 30 * (trick_count - 6) if trick_count >= 10 else 50 * (10 - trick_count)
        assert re.search(
            rf"took {trick_count} tricks.* score {score}:", workspace.scene.play.score_card.summary_lines[0]
        )
    assert seen_tactics == set(Tactic)


@pytest.mark.parametrize("seed", range(10))
def test_advised_cards_draw_trumps_ruff_and_make_contract(seed):
    workspace, tactics = start_tutorial(), set()
    for _position in iter_user_turns(workspace, Random(seed)):
        tactics.add(advise_card(PlayerState(workspace.viewpoint)).tactic)
        workspace.replay_controller.play(workspace.scene.play.hinted_move)
    assert {Tactic.FOLLOW_FROM_DUMMY, Tactic.RUFF} <= tactics
    assert tactics & {Tactic.DRAW_TRUMPS, Tactic.DRAW_MORE_TRUMPS}
    assert workspace.viewpoint.game.result >= 11
    assert workspace.scene.play.score_card.outcome is Outcome.WIN
    assert workspace.computer_game.pending_other_table is None
