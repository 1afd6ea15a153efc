"""Two boards that differ only in what is hidden look the same everywhere, at every step of Play."""

from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from cardtable.formats.options import ExportOptions
from cardtable.gui.board_list.table_model import Column
from cardtable.model.board import Board, Tag
from cardtable.model.play import AnnotatedCard
from cardtable.model.seats import SEATS
from cardtable.render.printing.pages import write_pdf
from tests.games import SAMPLE_GAMES
from tests.samples import OTHER_DEAL, export_to_bytes, read_single_board


def build_lesson_board(full_game, hidden, secret, hands, play):
    calls = tuple(
        annotated_call._replace(explanation=f"Call {index}")
        for index, annotated_call in enumerate(full_game.auction.calls)
    )
    game = replace(full_game.game, auction=full_game.auction._replace(calls=calls), play=play, hidden_seats=hidden)
    game = replace(game, note=f"Question: What now? answer: {secret}").with_derived_fields(hands)
    tags = (Tag("Event", "Class", f" {{{secret}}}"), Tag("ScoreTable", "Score", f'\n"{secret}"'))
    return Board(None, hands, full_game.dealer, 1, full_game.vulnerable, tags, record=game)


def build_equivalent_board(full_game, hidden, step, rng):
    """Return a board equal to `full_game` up to `step`, with the unseen cards redealt and random play after it."""
    count = max(0, step - len(full_game.auction.calls))
    played = {annotated_card.card for annotated_card in full_game.play.cards[:count]}
    unseen_seats = hidden - {full_game.declarer.offset_by(2)} if count else hidden
    pool = [card for seat in sorted(unseen_seats) for card in full_game.hands[seat] if card not in played]
    rng.shuffle(pool)
    hands = tuple(
        tuple(pool.pop() if seat in unseen_seats and card not in played else card for card in full_game.hands[seat])
        for seat in SEATS
    )
    play = full_game.play._replace(cards=full_game.play.cards[:count])
    position = play.list_positions(hands)[-1]
    while not position.is_over:
        card = rng.choice(position.list_legal_cards())
        position = position.with_card(card)
        play = play._replace(cards=(*play.cards, AnnotatedCard(card, comment="A later secret")))
    return build_lesson_board(full_game, hidden, "Another secret", hands, play)


def capture_visible_state(driver):
    panel, rows = driver.panel, driver.panel.boards_panel.model
    QApplication.clipboard().clear()
    driver.press_keys("Ctrl+C")
    panel.tabs.setCurrentWidget(panel.deck_panel)
    grid = panel.tricks_played_panel.grid if driver.workspace.replay else None
    cells = [grid.item(row, column) for row in range(grid.rowCount()) for column in range(4)] if grid else []
    calls = panel.tricks_played_panel.call_list
    roles = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole)
    return {
        "viewpoint": driver.workspace.viewpoint,
        "scene": driver.table.scene,
        "hands view": panel.deck_panel.hands_view.toHtml(),
        "notes": panel.deck_panel.notes.text_view.toHtml(),
        "deck editor": panel.deck_panel.editor.toPlainText(),
        "labels": [label.text() for label in panel.findChildren(QLabel) if label.isVisible()],
        "calls": [calls.item(row).text() for row in range(calls.count())] if grid else [],
        "tricks": [cell.text() for cell in cells if cell],
        "row": [rows.index(0, column).data(role) for column in Column for role in roles],
        "copied": driver.clipboard_text,
    }


def capture_state_at_step(driver, board, step):
    driver.workspace.replay_controller.leave()
    driver.paste(export_to_bytes([board, read_single_board(OTHER_DEAL)], "pbn").decode())
    if step is not None:
        driver.workspace.replay_controller.enter()
        driver.workspace.replay_controller.go_to(step)
    return capture_visible_state(driver)


def render_handout_text(board, hidden):
    seats = tuple(seat for seat in SEATS if seat not in hidden)
    data = b"".join(write_pdf([board], ExportOptions(seats=seats, game=True, tricks=True)))
    return [page.extract_text() for page in PdfReader(BytesIO(data)).pages]


def compute_hidden_seats(full_game, visible):
    return frozenset(SEATS) - {full_game.declarer.offset_by(seat_offset) for seat_offset in visible}


@pytest.mark.parametrize(("game", "visible", "stride"), [(1, [1], 1), (0, [0], 7), (2, [3], 7)])
def test_hidden_cards_do_not_leak_at_any_step_of_play(driver, game, visible, stride):
    full_game = SAMPLE_GAMES[game]
    rng, hidden = Random(19), compute_hidden_seats(full_game, visible)
    driver.set_speed("none")
    driver.press_keys("Ctrl+T")
    board = build_lesson_board(full_game, hidden, "A secret", full_game.hands, full_game.play)
    steps = range(0, board.game.step_count, stride)
    state_by_step = {0: capture_state_at_step(driver, board, 0)}
    for step in steps[1:]:
        driver.workspace.replay_controller.go_to(step)
        state_by_step[step] = capture_visible_state(driver)
    for step in steps:
        assert (
            capture_state_at_step(driver, build_equivalent_board(full_game, hidden, step, rng), step)
            == state_by_step[step]
        ), step
    driver.workspace.replay_controller.go_to_end()
    assert "Another secret" in driver.table.scene.comments


@pytest.mark.parametrize("visible", [[0], [1], [3], [0, 2], [1, 2]])
@pytest.mark.parametrize("whole", SAMPLE_GAMES)
def test_hidden_cards_do_not_leak_outside_play_or_on_a_handout(driver, whole, visible):
    hidden = compute_hidden_seats(whole, visible)
    board = build_lesson_board(whole, hidden, "A secret", whole.hands, whole.play)
    is_lead_problem = visible == [1]
    equivalent_board = build_equivalent_board(
        whole, hidden, len(whole.auction.calls) + (not is_lead_problem), Random(19)
    )
    assert equivalent_board.fixed_hands != board.fixed_hands
    assert capture_state_at_step(driver, equivalent_board, None) == capture_state_at_step(driver, board, None)
    assert render_handout_text(equivalent_board, hidden) == render_handout_text(board, hidden)
