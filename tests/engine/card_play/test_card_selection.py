from contextlib import closing
from random import Random

import pytest

from cardtable.analysis.solver import NotSolvableError, Solver, SolverCrashedError
from cardtable.engine.card_play import CardEvaluation, choose_card, evaluate_cards
from cardtable.engine.card_play.layouts import LayoutSampler
from cardtable.engine.card_play.monte_carlo import CardEvaluator
from cardtable.engine.card_play.player_state import PlayerState, build_player_state
from cardtable.model.board import Board
from cardtable.model.cards import CARD_BY_CODE, NEW_DECK, SUITS
from cardtable.model.game import Game
from cardtable.model.play import AnnotatedCard, Play
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import SEATS, Seat
from cardtable.model.viewpoint import build_viewpoint
from cardtable.tasks import run_to_completion
from tests.engine.card_play.viewpoint_helpers import build_viewpoint_after
from tests.pseudo_translation import find_untranslated_words, use_pseudo_translation
from tests.samples import needs_solver

pytestmark = needs_solver

FINESSE = "N:AQ.432.. 7.8765.. 32.AKQ.. K654.9.."
KING_DROPS = "N:AQ.432.. K.8765.. 32.AKQ.. 7654.9.."


def run_choose_card(solver, *args, **kwargs):
    return run_to_completion(choose_card(build_viewpoint_after(*args, **kwargs), solver))


@pytest.mark.parametrize("deal", [FINESSE, KING_DROPS])
def test_it_finesses_even_when_the_king_would_drop(solver, deal):
    card, reason = run_choose_card(solver, deal, "NT", "S2 S4", leader=Seat.SOUTH)
    assert card.code == "SQ"
    assert reason.startswith("Finesse")


def test_it_avoids_a_finesse_that_is_state_to_lose(solver):
    # West has shown out, so East has the king, and with it the hearts to take the rest.
    assert (
        run_choose_card(solver, "N:AQ..32. K4.AK.. 32..54. .5432..", "NT", "S2 H2", leader=Seat.SOUTH).card.code == "SA"
    )


# The deal, the trumps, the leader, the cards so far, and the card that is due.
TEXTBOOK_PLAYS = {
    "trumps are drawn first": ("N:32..432. 4.32.76. AKQ..AK. 5.654.8.", "S", Seat.SOUTH, "", "SA"),
    "a loser is ruffed before dummy's trump goes": ("N:2..32. .AK.4. AK.2.. .QJ.5.", "S", Seat.SOUTH, "", "H2"),
    "low towards the tenace": ("N:AQ.2.. 76.4.. 32.A.. K4.5..", "NT", Seat.SOUTH, "", "S2"),
    "second hand low": ("N:Q54... J76... AT2... K83...", "NT", Seat.SOUTH, "S2", "S3"),
    "third hand high": ("N:765... K93... AJ4... QT2...", "NT", Seat.WEST, "S2 S5", "SK"),
    "third hand's lower equal": ("N:765... QJ3... AK4... T82...", "NT", Seat.WEST, "S2 S5", "SJ"),
    "fourth hand wins cheaply": ("N:J65... AQ2... 843... KT9...", "NT", Seat.SOUTH, "S3 S9 SJ", "SQ"),
    "partner's winner is not ruffed": ("N:.32.2. 32..3. .54.4. .A6.5.", "S", Seat.WEST, "HA H2", "D3"),
    "an opponent's winner is ruffed low": ("N:.A2.2. 92..3. 5.4.4. .76.5.", "S", Seat.WEST, "H6 HA", "S2"),
    "a king keeps its guard": ("N:AQ..2. K3..4. 2.A.5. 54..6.", "NT", Seat.SOUTH, "HA D6 D2", "D4"),
    "no king is thrown under an ace": ("N:A2... K3... 54... 76...", "NT", Seat.NORTH, "SA", "S3"),
}


@pytest.mark.parametrize(("deal", "strain", "leader", "cards", "expected"), TEXTBOOK_PLAYS.values(), ids=TEXTBOOK_PLAYS)
def test_textbook_plays(solver, deal, strain, leader, cards, expected):
    assert run_choose_card(solver, deal, strain, cards, leader=leader).card.code == expected


def test_it_leads_with_only_its_own_hand_state(solver):
    assert run_choose_card(solver, "N:- - - KQJT9.A32.432.32", "3NT").card.code == "SK"


def test_equal_cards_need_no_solver():
    unused_solver = Solver()
    assert run_choose_card(unused_solver, "N:32... QJ... AK... 54...", "NT", "S4 S2").card.code == "SJ"
    assert [worker.process for worker in unused_solver.batch_workers] == [None] * len(unused_solver.batch_workers)


def test_a_hand_that_is_not_seen_cannot_be_played(solver):
    with pytest.raises(NotSolvableError, match="West's hand"):
        run_choose_card(solver, "N:- - KQJT9.A32.432.32 -", "3NT")


def test_each_card_is_evaluated_in_each_layout(solver):
    evaluation = run_to_completion(
        evaluate_cards(build_viewpoint_after(FINESSE, "NT", "S2 S4", leader=Seat.SOUTH), solver)
    )
    is_onside = [CARD_BY_CODE["SK"] in hands[Seat.WEST] for hands in evaluation.layouts]
    assert set(is_onside) == {True, False}
    assert [tricks == 5 for tricks in evaluation.tricks[CARD_BY_CODE["SQ"]]] == is_onside


def test_the_contract_comes_before_overtricks():
    safe, greedy = CARD_BY_CODE["SA"], CARD_BY_CODE["SQ"]
    evaluation = CardEvaluation((), {safe: (9, 9, 9), greedy: (10, 10, 8)}, target_tricks=9, target_bonus=5)
    assert evaluation.compute_values(safe) == [14, 14, 14]
    assert evaluation.compute_values(greedy) == [15, 15, 8]


def test_the_number_of_cores_changes_nothing(solver):
    view = build_viewpoint_after(FINESSE, "NT", leader=Seat.SOUTH)
    with closing(Solver(core_count=1)) as single_core_solver:
        assert run_to_completion(evaluate_cards(view, single_core_solver)) == run_to_completion(
            evaluate_cards(view, solver)
        )


def test_a_cancelled_choice_does_not_affect_the_next(solver):
    cancelled_task = choose_card(build_viewpoint_after("N:- - - KQJT9.A432.32.32", "3NT"), solver)
    while not any(worker._active_query for worker in solver.batch_workers):
        next(cancelled_task)
    cancelled_task.close()
    assert (
        run_choose_card(solver, "N:.AQ.432. .7.8765. .32.AKQ. .K654.9.", "NT", "H2 H4", leader=Seat.SOUTH).card.code
        == "HQ"
    )


def test_a_solver_crash_is_reported_and_the_next_choice_succeeds():
    with closing(Solver(core_count=1)) as solver:
        task = choose_card(build_viewpoint_after(FINESSE, "NT", "S2 S4", leader=Seat.SOUTH), solver)
        while solver.batch_workers[0].process is None:
            next(task)
        solver.batch_workers[0].process.child.kill()
        with pytest.raises(SolverCrashedError):
            run_to_completion(task)
        assert run_choose_card(solver, FINESSE, "NT", "S2 S4", leader=Seat.SOUTH).card.code == "SQ"


def shuffle_hidden_cards(position, hands, hidden, rng):
    """Return the hands with the hidden cards that are still held shuffled, and each hand in another order."""
    hidden_cards = [card for seat in hidden for card in position.hands[seat]]
    replacements = dict(zip(hidden_cards, rng.sample(hidden_cards, len(hidden_cards)), strict=True))
    return tuple(tuple(rng.sample([replacements.get(card, card) for card in hand], len(hand))) for hand in hands)


@pytest.mark.parametrize("seed", range(6))
def test_every_card_is_legal_and_independent_of_the_hidden_hands(solver, seed):
    rng = Random(seed)
    cards = rng.sample(NEW_DECK, 20)
    hands = tuple(tuple(cards[seat::4]) for seat in SEATS)
    play = Play(Seat.WEST, rng.choice([*SUITS, None]))
    for step in range(20):
        position = play.list_positions(hands)[-1]
        visible_seats = (
            {position.next_player, Seat.SOUTH} if position.next_player.is_north_south else {position.next_player}
        )
        hidden = frozenset(SEATS) - visible_seats - ({Seat.NORTH} if step else set())
        boards = (
            Board(fixed_hands=variant, record=Game(play=play))
            for variant in (hands, shuffle_hidden_cards(position, hands, hidden, rng))
        )
        first, second = (
            run_to_completion(choose_card(build_viewpoint(variant, BRIDGE, hidden, step), solver)) for variant in boards
        )
        assert first.card in position.list_legal_cards()
        assert first == second
        play = play._replace(cards=(*play.cards, AnnotatedCard(first.card)))


@pytest.mark.parametrize(("contract", "expected_goal"), [("1NT", 7), ("3NT", 5), ("4S", 4), ("7NT", 1)])
def test_defenders_goal_is_the_setting_trick(solver, contract, expected_goal):
    state = run_to_completion(build_player_state(build_viewpoint_after("N:- - - KQJT9.A32.432.32", contract)))
    assert run_to_completion(CardEvaluator(state, solver).add_layouts(0)).target_tricks == expected_goal


def play_random_ending(solver, seed):
    """Return the computer's choice for each card of a random six-card ending."""
    rng = Random(seed)
    cards = rng.sample(NEW_DECK, 24)
    hands = tuple(tuple(cards[seat::4]) for seat in SEATS)
    play, choices = Play(Seat.WEST, rng.choice([*SUITS, None])), []
    for step in range(len(cards)):
        seat = play.list_positions(hands)[-1].next_player
        hidden_seats = {Seat.EAST, Seat.WEST} if seat.is_north_south else set(SEATS) - {seat}
        view = build_viewpoint(Board(fixed_hands=hands, record=Game(play=play)), BRIDGE, frozenset(hidden_seats), step)
        choices.append(run_to_completion(choose_card(view, solver)))
        play = play._replace(cards=(*play.cards, AnnotatedCard(choices[-1].card)))
    return choices


@pytest.mark.parametrize("seed", range(3))
def test_translation_changes_the_reasons_but_not_the_cards(solver, seed):
    expected_cards = [choice.card for choice in play_random_ending(solver, seed)]
    with use_pseudo_translation():
        choices = play_random_ending(solver, seed)
    assert [choice.card for choice in choices] == expected_cards
    assert find_untranslated_words(" ".join(choice.reason for choice in choices)) == []


def test_translation_does_not_change_the_layouts_inferred_from_an_auction():
    view = build_viewpoint_after("N:- - - K94.QT83.J762.85", "4S", calls="2S P 4S P P P")
    expected_layouts = run_to_completion(LayoutSampler(PlayerState(view)).deal(20))
    with use_pseudo_translation():
        assert run_to_completion(LayoutSampler(PlayerState(view)).deal(20)) == expected_layouts
