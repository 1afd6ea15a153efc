import pytest

from cardtable.editing import annotations
from cardtable.editing.annotations import StepAnnotations, get_annotations
from cardtable.errors import CommandRejectedError
from cardtable.formats.game_summary import GameSummary
from cardtable.model.questions import list_questions
from cardtable.model.rules import BRIDGE
from cardtable.model.seats import SEATS, Seat
from tests.samples import DEAL, PLAYED_PBN, export_to_bytes, read_single_board

NORTH, EAST, SOUTH, WEST = SEATS
LEAD_STEP = 8  # the step, in PLAYED_PBN


def parse_auction_board(calls, dealer="N", extra_tags=""):
    return read_single_board(f'[Dealer "{dealer}"]\n[Deal "{DEAL}"]\n{extra_tags}[Auction "{dealer}"]\n{calls}\n')


def add_question(board, step, question, answer=""):
    board = annotations.with_question(board, step, question, BRIDGE).board
    return annotations.with_answer(board, step, answer, BRIDGE).board if answer else board


def test_a_question_goes_on_the_call_before_and_its_answer_on_the_call():
    calls = add_question(
        parse_auction_board("1NT Pass 2C AP"), 2, "What do you respond?", "Stayman."
    ).game.auction.calls
    assert [annotated_call.comment for annotated_call in calls[:4]] == [
        "",
        "Question: What do you respond?",
        "Answer: Stayman.",
        "",
    ]


@pytest.mark.parametrize("target", ["pbn", "lin"])
@pytest.mark.parametrize("step", range(18))
def test_annotations_at_any_step_are_saved(step, target):
    board = add_question(read_single_board(PLAYED_PBN), step, "What now?", "This.")
    if step < 17:
        board = annotations.with_comment(board, step, "Quickly.", BRIDGE).board
    step_annotations = get_annotations(read_single_board(export_to_bytes([board], target)).game, step)
    assert step_annotations[:3] == ("What now?", "This.", "Quickly." if step < 17 else "")


@pytest.mark.parametrize(
    ("step", "visible_seats"),
    [(0, {NORTH}), (3, {WEST}), (LEAD_STEP, {SOUTH}), (LEAD_STEP + 1, {EAST, WEST}), (LEAD_STEP + 2, {NORTH, WEST})],
    ids=["dealer", "a bidder", "the leader", "declarer, for dummy", "a defender"],
)
def test_the_first_question_hides_what_its_player_cannot_see(step, visible_seats):
    assert add_question(read_single_board(PLAYED_PBN), step, "What now?").game.hidden_seats == set(Seat) - visible_seats


def test_a_question_leaves_hidden_hands_as_they_were_chosen():
    assert add_question(
        parse_auction_board("1NT Pass 2C", extra_tags='[Hidden "E"]\n'), 2, "What now?"
    ).game.hidden_seats == {EAST}


def test_removing_the_question_shows_the_hands_and_keeps_its_answer_as_a_comment():
    game = add_question(add_question(parse_auction_board("1NT Pass 2C"), 2, "What now?", "Stayman."), 2, "").game
    assert get_annotations(game, 2) == StepAnnotations(comment="Stayman.")
    assert game.hidden_seats == set()


LABELLED_TEXTS = [
    "One paragraph.\n\nAnd another?",
    "Your answer: 2♣ or 2♦?",
    "Solution: duck or win?\nRéponse : oui ?",
    "Think. Question: who has the jack?\nAnswer: not West.",
    "A doubled colon, answer:: stays. Question::: too.",
]


@pytest.mark.parametrize("text", [*LABELLED_TEXTS, "Question: why?", "The question: why?"])
def test_a_label_in_a_comment_makes_no_question(text):
    game = annotations.with_comment(parse_auction_board("1NT Pass 2C"), 1, text, BRIDGE).board.game
    assert [get_annotations(game, step) for step in (1, 2)] == [StepAnnotations(comment=text), StepAnnotations()]


@pytest.mark.parametrize("text", [*LABELLED_TEXTS, "Question: why?"])
def test_a_label_in_the_note_makes_no_question(text):
    assert annotations.with_answer(parse_auction_board("1NT"), None, text, BRIDGE).board.game.lesson == ("", text)


@pytest.mark.parametrize("target", ["pbn", "lin", "json"])
@pytest.mark.parametrize("step", [None, 0, 2, 3])
@pytest.mark.parametrize("text", LABELLED_TEXTS)
def test_typed_labels_and_blank_lines_round_trip(text, step, target):
    for answer in ("", f"Secret. {text}"):
        board = add_question(parse_auction_board("1NT Pass 2C"), step, text, answer)
        game = read_single_board(export_to_bytes([board], target, game=True)).game
        assert [each[1:3] for each in list_questions(game)] == [(text, answer)]


def test_a_summary_shows_a_comment_without_its_escapes():
    board = annotations.with_comment(parse_auction_board("1NT Pass 2C"), 1, "Question: why?", BRIDGE).board
    assert [footnote.text for footnote in GameSummary(board).footnotes] == ["Question: why?"]


def test_an_explanation_is_corrected_and_the_play_stays():
    board, dropped = annotations.with_explanation(read_single_board(PLAYED_PBN), 1, "six cards", BRIDGE)
    assert board.game.auction.calls[1].explanation == "six cards"
    assert (len(board.game.play.cards), board.game.result, dropped) == (9, 7, ())


def test_a_note_over_the_length_limit_is_rejected():
    with pytest.raises(CommandRejectedError, match="100,000 characters"):
        annotations.with_answer(parse_auction_board("1NT"), None, "x" * 100_001, BRIDGE)


def test_a_question_is_copied_to_the_same_offset_from_the_opening_bid():
    source_board = add_question(parse_auction_board("1NT Pass 2C AP"), 2, "What do you respond?", "Stayman.")
    game = annotations.copy_question(
        parse_auction_board("Pass Pass 1NT Pass 3NT AP", "W"), source_board, 2, BRIDGE
    ).board.game
    assert get_annotations(game, 4) == StepAnnotations("What do you respond?")
    assert game.hidden_seats == {NORTH, EAST, SOUTH}  # East opened


def test_a_question_about_the_lead_is_copied_to_the_lead():
    source_board = add_question(read_single_board(PLAYED_PBN), LEAD_STEP, "What do you lead?")
    game = annotations.copy_question(parse_auction_board("1NT AP"), source_board, LEAD_STEP, BRIDGE).board.game
    assert get_annotations(game, 4).question == "What do you lead?"
    assert game.hidden_seats == {NORTH, SOUTH, WEST}


@pytest.mark.parametrize(
    "target_board",
    [parse_auction_board("1NT"), read_single_board(DEAL), parse_auction_board("AP")],
    ids=["short", "not bid", "passed out"],
)
def test_a_board_with_no_corresponding_step_gets_no_question(target_board):
    source_board = add_question(parse_auction_board("1NT Pass 2C AP"), 2, "What do you respond?")
    assert annotations.copy_question(target_board, source_board, 2, BRIDGE) is None


def test_an_earlier_question_for_the_other_partner_shows_that_hand():
    board = add_question(add_question(parse_auction_board("1NT Pass 2C Pass 2D"), 4, "Rebid?"), 2, "Respond?")
    assert board.game.hidden_seats == {NORTH, EAST, WEST}


def test_a_copy_of_the_other_partners_question_shows_that_hand():
    source_board = add_question(add_question(parse_auction_board("1NT Pass 2C Pass 2D"), 2, "Respond?"), 4, "Rebid?")
    assert annotations.copy_question(
        parse_auction_board("1NT Pass 2C Pass 2H"), source_board, 4, BRIDGE
    ).board.game.hidden_seats == {EAST, SOUTH, WEST}
