from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.formats import board_tags, data_loss
from cardtable.formats.data_loss import OptionalField
from cardtable.formats.lin import write as lin_write
from cardtable.model.board import Board, Tag
from cardtable.model.calls import PASSED_OUT, Contract, Risk, Strain
from cardtable.model.game import Game
from cardtable.model.seats import Seat, Vulnerability
from tests import games
from tests.formats.lin_samples import (
    BIDDING,
    MD,
    NORTH,
    SOUTH,
    WEST,
    build_board,
    format_calls,
    format_cards,
    get_outcome,
)
from tests.games import DOUBLED_AND_DOWN, SAMPLE_GAMES, build_auction, build_play
from tests.samples import export_to_bytes, needs_solver, read_boards, read_single_board

EAST = "S95HQJT6DQJT9CK83"
START = f"qx|o1|pn|,,,|md|4{SOUTH},{WEST},{NORTH},{EAST}|ah|Board 1|sv|n|"
SPADE_GAME = Contract(4, Strain.SPADES, Risk.DOUBLED, Seat.NORTH)


def export_as_lin(*boards):
    return export_to_bytes(boards, "lin").decode()


def run_round_trip(boards, target="lin"):
    reloaded_boards, diagnostics = read_boards(export_to_bytes(boards, target))
    assert diagnostics == []
    return reloaded_boards


def build_annotated_board(sample):
    """Return a board with text in every annotation field."""
    first_call, second_call, *later_calls = sample.auction.calls
    second_call = second_call._replace(is_alerted=True, explanation="2+ ♣", comment="Or 1♦.\n\nNot a ♠suit")
    lead, *later_cards = sample.play.cards
    lead = lead._replace(explanation="top of a run", comment="The ♥K is worse")
    game = Game(
        players=("Nan", "Eve", "Sue", "Wes"),
        auction=sample.auction._replace(calls=(first_call, second_call, *later_calls)),
        play=sample.play._replace(cards=(lead, *later_cards)),
        note="Count\nthe ♦s",
        hidden_seats=frozenset(Seat) - {Seat.SOUTH},
    )
    return build_board(game, sample=sample)


def test_a_game_is_formatted():
    game = build_annotated_board(DOUBLED_AND_DOWN).game
    game = replace(game, play=game.play._replace(cards=game.play.cards[:2]), result=8)
    assert export_as_lin(build_board(game)) == (
        START.replace(",,,", "Sue,Wes,Nan,Eve")
        + "sk|s|at|Count|at|the !Ds|mb|p|mb|1C!|an|2+ !C|nt|Or 1!D.|nt| |nt|Not a ♠suit|"
        + BIDDING.removeprefix("mb|p|mb|1C|")
        + "pc|DQ|an|top of a run|nt|The !HK is worse|pc|DA|mc|8|pg||\n"
    )


@pytest.mark.parametrize(("result", "end"), [(9, "pc|CJ|pg||\n"), (10, "pc|CJ|mc|10|pg||\n")])
def test_a_whole_play_needs_a_claim_only_for_another_result(result, end):
    assert export_as_lin(build_board(replace(DOUBLED_AND_DOWN.game, result=result))).endswith(end)


@pytest.mark.parametrize("route", [["lin"], ["link"], ["pbn", "lin", "pbn"], ["lin", "pbn", "lin"]], ids=" ".join)
@pytest.mark.parametrize("sample", SAMPLE_GAMES, ids=lambda sample: sample.contract)
def test_a_game_survives(sample, route):
    board = build_annotated_board(sample)
    boards = [board]
    for target in route:
        boards = run_round_trip(boards, target)
    assert boards[0].game == board.game
    assert get_outcome(boards[0].game) == (sample.contract, sample.declarer.letter, sample.result)


@pytest.mark.parametrize("target", ["lin", "link"])
def test_a_contract_with_no_auction_survives(target):
    boards = [
        build_board(Game(contract=SPADE_GAME, play=DOUBLED_AND_DOWN.play), 3),
        build_board(Game(), 4),
        build_board(Game(contract=PASSED_OUT), 6),
    ]
    reloaded_boards = run_round_trip(boards, target)
    assert [(board.number, board.game, board.tags) for board in reloaded_boards] == [
        (original_board.number, original_board.game, ()) for original_board in boards
    ]
    assert not any(map(data_loss.has_lin_keys, reloaded_boards))
    assert export_as_lin(*boards).startswith("vg|,,I,3,6,,0,,0|rs|4SNx-1,,,,,,PASS,|\nqx|o3|pn|,,,|md|")


@pytest.mark.parametrize("numbers", [(1, 1, 1), (999_999_999, 2, 3), (3, 2, 1)])
def test_results_stay_with_their_boards_whatever_the_numbers(numbers, monkeypatch):
    boards = [build_board(Game(contract=SPADE_GAME, result=9 + index), number) for index, number in enumerate(numbers)]
    boards.append(build_board(Game(), numbers[-1]))
    expected = [*zip(numbers, (9, 10, 11), strict=True), (numbers[-1], None)]
    assert [(board.number, board.game.result) for board in run_round_trip(boards)] == expected
    monkeypatch.setattr(lin_write, "_MAX_BOARDS_PER_HEADER", 3)
    assert [(board.number, board.game.result) for board in run_round_trip(boards)] == expected


def test_a_match_s_results_follow_an_edit():
    boards, _ = read_boards(
        f"vg|Cup,Final,I,1,2,A,5,B,7|rs|1CN=,2CN=,3CN=,|qx|o1|{MD}qx|c1|{MD}{BIDDING}mc|9|qx|o2|{MD}"
    )
    edited = export_as_lin(boards[0].with_game(result=6), boards[1])
    assert edited.startswith("vg|Cup,Final,I,1,2,A,5,B,7|rs|1CN-1,4SNx-1,,|\nqx|o1|")


def test_two_matches_keep_their_own_headers():
    text = "".join(f"vg|{name},,I,1,1,A,0,B,0|rs|{level}CN=,|qx|o1|{MD}" for name, level in [("Cup", 1), ("Plate", 2)])
    reloaded_boards = run_round_trip(read_boards(text)[0])
    assert [(board_tags.get_tag_value(board, "Event"), board.game.result) for board in reloaded_boards] == [
        ("Cup", 7),
        ("Plate", 8),
    ]


def test_pairs_are_preserved_until_the_game_is_edited():
    board = read_single_board(f"{MD}sv|n|st||mb|1S7N|ub|1|pg||mb|p|zz|1.5|")
    assert export_as_lin(board) == f"{START}st||mb|1S7N|ub|1|pg||mb|p|zz|1.5|pg||\n"
    assert export_as_lin(board.with_game(note="New")) == f"{START}st||zz|1.5|at|New|mb|1S|mb|p|pg||\n"


def test_pairs_are_not_written_under_another_dealer():
    board = read_single_board(f"{MD}{BIDDING}nt|Bold|mc|9|")._replace(dealer=Seat.WEST)
    (reloaded_board,) = run_round_trip([board])
    assert (format_calls(reloaded_board.game), get_outcome(reloaded_board.game), reloaded_board.game.note) == (
        "",
        ("4SX", "N", 9),
        "Bold",
    )
    assert OptionalField.UNSUPPORTED_AUCTION in data_loss.find_board_fields_for_lin(board, 1)


def test_an_auction_with_no_dealer_keeps_its_declarer():
    board = read_single_board(f"md|0{MD[4:]}mb|1Sppp|")
    assert [get_outcome(reloaded_board.game) for reloaded_board in run_round_trip([board, board])] == [
        ("1S", "N", None)
    ] * 2


def test_a_comment_on_a_tag_joins_the_note():
    board = build_board(Game(note="First"))._replace(tags=(Tag("Site", "Club", "{Second}"),))
    assert run_round_trip([board])[0].game.note == "First\nSecond"


@pytest.mark.parametrize(
    ("game", "expected_fields"),
    [
        (build_annotated_board(DOUBLED_AND_DOWN).game, set()),
        (Game(hidden_seats=frozenset({Seat.EAST, Seat.WEST})), {OptionalField.HIDDEN}),
        (Game(contract=Contract(0, Strain.HEARTS)), {OptionalField.UNSUPPORTED_CONTRACT}),
        (Game(auction=build_auction(Seat.EAST, "1S P P P"), contract=SPADE_GAME), {OptionalField.UNSUPPORTED_CONTRACT}),
        (
            Game(auction=build_auction(Seat.EAST, "1N P P P"), play=build_play(Seat.EAST, None, "DQ")),
            {OptionalField.UNSUPPORTED_PLAY},
        ),
        (Game(contract=SPADE_GAME, play=build_play(Seat.EAST, None, "DQ")), {OptionalField.UNSUPPORTED_PLAY}),
    ],
    ids=range(6),
)
def test_what_lin_cannot_hold_is_named(game, expected_fields):
    assert set(data_loss.find_board_fields_for_lin(build_board(game), 1)) - {OptionalField.NUMBERING} == expected_fields


@pytest.mark.parametrize("pairs", ["", "mb|1S|", BIDDING, f"pn|a,,,|sk|n|nt|Hi|{BIDDING}pc|DQ|", "rs|4SN=|", "mc|3|"])
def test_a_boards_keys_give_the_same_fields_as_its_game(pairs):
    board = read_single_board(MD + pairs)
    assert set(data_loss.find_tag_fields(board)) == set(data_loss.find_tag_fields(board._replace(record=board.game)))


def test_copying_a_game_does_not_parse_it():
    board = read_single_board(f"{MD}{BIDDING}")
    export_to_bytes([board], "lin")
    assert set(data_loss.find_tag_fields(board, known_fields={OptionalField.RESULT})) == {OptionalField.AUCTION}
    assert "game" not in vars(board.record)


@needs_solver
@given(games.games(), st.integers(0, 13), st.booleans())
def test_endplay_reads_the_same_game(hands_and_game, tricks, has_header):
    from endplay.parsers import lin

    hands, game = hands_and_game
    if game.play:
        game = replace(game, play=game.play._replace(cards=game.play.cards[: 4 * tricks]) if tricks else None)
    board = Board(None, hands, game.auction.first_seat, 1, Vulnerability.ALL, record=replace(game, note="A note"))
    other_boards = [build_board(Game(contract=SPADE_GAME, result=9), 2)] if has_header else []
    endplay_board = lin.loads(export_as_lin(board, *other_boards).replace("\n", ""))[0]
    endplay_calls = [
        f"{bid.level}{bid.denom.name[0].upper().replace('N', 'NT')}"
        if hasattr(bid, "level")
        else {"passed": "Pass", "doubled": "X", "redoubled": "XX"}[bid.penalty.name]
        for bid in endplay_board.auction
    ]
    assert " ".join(endplay_calls) == format_calls(game)
    assert " ".join(card.suit.name[0].upper() + card.rank.abbr for card in endplay_board.play) == format_cards(game)
    if not game.contract.is_passed_out:
        assert endplay_board.contract.declarer.abbr == game.contract.declarer.letter
    if endplay_board.claimed:
        assert endplay_board.contract.result == game.result - 6 - game.contract.level
    assert run_round_trip([board, *other_boards])[0].game == board.game
