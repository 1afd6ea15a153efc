"""Two boards that differ only after the open question look the same everywhere, whichever hands are hidden."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtWidgets import QAbstractButton

from cardtable.gui.table.accessibility import describe_table
from cardtable.model.auction import AnnotatedCall
from cardtable.model.board import Board
from cardtable.model.calls import PASS
from cardtable.model.game import Game
from cardtable.model.play import AnnotatedCard, Play
from cardtable.model.questions import with_question
from cardtable.model.seats import SEATS
from tests.games import SAMPLE_GAMES
from tests.gui.play.test_hidden_hand_redaction import capture_visible_state
from tests.samples import OTHER_DEAL, export_to_bytes, read_single_board


def build_random_continuation(full_game, step, hidden, rng):
    """Return `full_game` up to a question at `step`, with a random continuation of random length."""
    secret = f"Secret {rng.random()}"
    auction = full_game.auction._replace(calls=full_game.auction.calls[:step])
    while not auction.is_over:
        call = rng.choice([PASS, PASS, rng.choice(auction.list_legal_calls())])
        auction = auction.with_call(AnnotatedCall(call, is_alerted=True, explanation=secret, comment=secret))
    game = Game(auction=auction, note=secret, hidden_seats=hidden).with_derived_fields(full_game.hands)
    if game.leader is not None:
        play = Play(game.leader, game.trumps, full_game.play.cards[: max(0, step - len(full_game.auction.calls))])
        position = play.list_positions(full_game.hands)[-1]
        for _ in range(rng.choice([1, 52])):
            if not position.is_over:
                card = rng.choice(position.list_legal_cards())
                position = position.with_card(card)
                play = play._replace(cards=(*play.cards, AnnotatedCard(card, secret, secret)))
        game = replace(game, play=play).with_derived_fields(full_game.hands)
    game = with_question(game, step, "What now?", secret)
    game = with_question(game, rng.randint(step + 1, game.step_count), f"{secret}?", secret)
    return Board(None, full_game.hands, full_game.dealer, 1, full_game.vulnerable, record=game)


def capture_window_state(driver):
    visible_state = capture_visible_state(driver)
    buttons = [button for button in driver.window.findChildren(QAbstractButton) if button.isVisible() and button.text()]
    visible_state["buttons"] = [(button.text(), button.isEnabled(), button.toolTip()) for button in buttons]
    visible_state["spoken"] = describe_table(driver.table.scene)
    visible_state["status"] = driver.status_text
    if driver.workspace.replay:
        slider = driver.app.play_toolbar.slider
        visible_state["slider"] = (slider.maximum(), slider.tick_steps, slider.error_steps)
    return visible_state


def capture_states_before_and_in_play(driver, board):
    driver.workspace.replay_controller.leave()
    driver.paste(export_to_bytes([board, read_single_board(OTHER_DEAL)], "pbn").decode())
    # Outside Play, a board with no hidden seat is fully visible.
    visible_state = [capture_window_state(driver)] if board.game.hidden_seats else []
    driver.press_keys("Ctrl+L", "End", "Right", "Down")
    assert driver.table.scene.comments.endswith("What now?")
    return [*visible_state, capture_window_state(driver)]


@pytest.mark.parametrize("seed", range(6))
def test_nothing_after_the_open_question_shows(driver, seed):
    rng = Random(seed)
    driver.set_speed("none")
    full_game = SAMPLE_GAMES[seed % 3]
    call_count = len(full_game.auction.calls)
    for step in (0, rng.randrange(1, call_count), call_count, rng.randrange(call_count + 1, call_count + 50)):
        hidden = frozenset(rng.sample(SEATS, rng.choice([0, 2, 3])))
        first_board, second_board = (build_random_continuation(full_game, step, hidden, rng) for _ in range(2))
        assert capture_states_before_and_in_play(driver, first_board) == capture_states_before_and_in_play(
            driver, second_board
        ), (step, hidden)
