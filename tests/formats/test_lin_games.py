"""Parsing the game in a board's LIN pairs, or in a link's fields."""

import pytest

from cardtable.formats.reading import BoardReader
from cardtable.model.cards import Suit
from cardtable.model.game import GamePart
from cardtable.model.seats import Seat, Vulnerability
from tests.formats.lin_samples import (
    BIDDING,
    CARDS,
    LINK,
    MD,
    WHOLE_PLAY,
    format_calls,
    format_cards,
    get_outcome,
    parse_game,
)
from tests.games import DOUBLED_AND_DOWN
from tests.samples import read_boards, read_single_board


def test_a_whole_game():
    game = parse_game(f"pn|Sue,Wes,Nan,Eve|{BIDDING}{WHOLE_PLAY}")
    assert (game.auction, game.play) == (DOUBLED_AND_DOWN.auction, DOUBLED_AND_DOWN.play)
    assert (get_outcome(game), game.compute_score(Vulnerability.NS)) == (("4SX", "N", 9), -200)
    assert (game.players, game.diagnostics) == (("Nan", "Eve", "Sue", "Wes"), ())


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        ("mb|p1cp1nt|mb|dr|", "Pass 1C Pass 1NT X XX"),
        ("mb|-pass 1N, dbl rdbl|", "Pass 1NT X XX"),
        ("mb|1C!p1D!p|", "1C Pass 1D Pass"),
        ("mb|1Cp?1S|mb|1H|", "1C Pass 1H"),
        ("mb|1C|mb|p|mb|7N|ub||mb|1H|", "1C Pass 1H"),
        ("mb|1Cp1H1C|ub|3|mb|d|", "1C X"),
        ("mb|1Cp|ub|0|", "1C Pass"),
        ("mb|1Cp|ub|3|mb|2C|", "2C"),
    ],
)
def test_calls(pairs, expected):
    game = parse_game(pairs)
    assert (format_calls(game), game.diagnostics) == (expected, ())


def test_alerts_and_explanations():
    game = parse_game("mb|1C!|an|2+ !C|mb|p|an|slow|mb|1D!denies 4!S|mb|p1H!|mb|p|an||")
    annotations = [(annotated_call.is_alerted, annotated_call.explanation) for annotated_call in game.auction.calls]
    assert annotations == [(True, "2+ ♣"), (False, "slow"), (True, "denies 4♠"), (False, ""), (True, ""), (False, "")]


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        ("pc|dqdad2d4|pc|SJ|", "DQ DA D2 D4 SJ"),
        ("pc|D10|pc|AD|", "DT DA"),
        ("pc|d|pc|dAd|pc|D|pc|s|", "D9 DA D2 D4 S4"),
        ("pc|DQDAD2|up|2|pc|D3|pc|D8|up||", "DQ D3"),
        ("pc|DQ|pc|HA|", "DQ HA"),  # a revoke
    ],
)
def test_cards(pairs, expected):
    game = parse_game(BIDDING + pairs)
    assert (format_cards(game), game.diagnostics) == (expected, ())


def test_a_remark_belongs_to_the_call_or_card_before_it():
    game = parse_game(f"nt|Hello|at|all|{BIDDING}nt|Bold|nt||pg||nt|Too bold|pc|DQ|nt|Safe|pc|DA|")
    assert game.note == "Hello\nall"
    assert [annotated_call.comment for annotated_call in game.auction.calls] == [""] * 13 + ["Bold\nToo bold"]
    assert [annotated_card.comment for annotated_card in game.play.cards] == ["Safe", ""]


def test_a_remark_is_preserved_by_an_undo():
    assert [annotated_call.comment for annotated_call in parse_game("mb|1C|mb|7N|nt|No!|ub|1|mb|p|").auction.calls] == [
        "No!",
        "",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4!S4!h, @D and @c", "4♠4♥, ♦ and ♣"),
        ("!SAKx, !hq, !dakx, two !Cs", "♠AKx, ♥q, ♦akx, two ♣s"),
        ("Well done!Declarer!Hat!so", "Well done!Declarer!Hat!so"),
        ("club@s.example", "club@s.example"),
    ],
)
def test_suit_escapes(text, expected):
    assert parse_game(f"nt|{text}|").note == expected


@pytest.mark.parametrize(
    ("pairs", "expected_moves", "part", "message"),
    [
        ("mb|1S|mb|1H|nt|late|mb|p|", ("1S", ""), GamePart.AUCTION, "has South bid 1♥, which is not higher than 1♠"),
        ("mb|1S|mb|draw|nt|late|", ("1S", ""), GamePart.AUCTION, 'has "draw" for South\'s call'),
        ("mb|1Nppp|pc|HA|pc|HK|nt|late|", ("1NT Pass Pass Pass", "HA"), GamePart.PLAY, "has West play the ♥K without"),
        ("mb|1Nppp|pc|DQ|nt|late|", ("1NT Pass Pass Pass", ""), GamePart.PLAY, "has South play the ♦Q without"),
        ("mb|1Nppp|pc|HA|pc|Z9|nt|late|", ("1NT Pass Pass Pass", "HA"), GamePart.PLAY, 'has "Z9" for West\'s card'),
        ("mb|pppp|pc|HA|nt|late|", ("Pass Pass Pass Pass", ""), GamePart.PLAY, "after all four players passed"),
        ("pc|s|nt|late|", ("", ""), GamePart.PLAY, "no hand is known to have led it"),
        ("nt|late|mb|1Nppp|mc|14|", ("1NT Pass Pass Pass", ""), GamePart.RESULT, 'has a claim of "14" tricks'),
        ("nt|late|rs|4SN+4|", ("", ""), GamePart.RESULT, 'has "4SN+4" in the list of results'),
    ],
)
def test_an_error_keeps_the_earlier_moves(pairs, expected_moves, part, message):
    (board,) = BoardReader(MD + pairs)
    (diagnostic,) = board.game.diagnostics
    assert (format_calls(board.game), format_cards(board.game), diagnostic.part, board.game.note) == (
        *expected_moves,
        part,
        "late",
    )
    assert message in diagnostic.message


@pytest.mark.parametrize(("card_count", "trumps"), [(52, Suit.SPADES), (25, Suit.SPADES), (24, None)])
def test_with_no_auction_the_next_lead_shows_the_trumps(card_count, trumps):
    card_codes = CARDS.split()[:card_count]  # North ruffs the sixth trick
    game = parse_game(f"pc|{''.join(card_codes)}|")
    assert (format_cards(game).split(), game.play.leader, game.play.trumps) == (card_codes, Seat.EAST, trumps)
    assert (get_outcome(game), game.diagnostics) == ((None, None, None), ())


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("4HE=", ("4H", "E", 10)),
        ("4SWx-4", ("4SX", "W", 6)),
        ("3NN+2", ("3NT", "N", 11)),
        ("3ntsXX+0", ("3NTXX", "S", 9)),
        ("2DxS -1", ("2DX", "S", 7)),
        ("1CWr+6", ("1CXX", "W", 13)),
        ("7NE-13", ("7NT", "E", 0)),
        ("4SS", ("4S", "S", None)),
        ("4S=", ("4S", None, 10)),
        ("PASS", ("Pass", None, None)),
        ("p", ("Pass", None, None)),
        ("-", (None, None, None)),
    ],
)
def test_a_listed_result(entry, expected):
    game = read_single_board(f"vg|Cup,,I,4,5,A,0,B,0|rs|1CN=,1CN=,1CN=,{entry}|qx|c5|{MD}").game
    assert (get_outcome(game), game.diagnostics) == (expected, ())


@pytest.mark.parametrize(
    ("entry", "pairs", "result"),
    [("4SNx+1", "", 11), ("4SNx+1", "mc|8|", 8), ("4SNx+1", WHOLE_PLAY, 9), ("4SE=", "", None), ("4HN=", "", None)],
)
def test_a_boards_own_result_overrides_the_list(entry, pairs, result):
    game = read_single_board(f"vg|Cup,,I,1,1,A,0,B,0|rs|{entry},|qx|o1|{MD}{BIDDING}{pairs}").game
    assert get_outcome(game) == ("4SX", "N", result)


def test_results_go_by_the_label_and_else_by_the_number():
    boards, _ = read_boards(f"vg|Cup,,I,7,8|rs|1CN=,,2CN=,|qx|o8|{MD}ah|Board 7|qx|o1|{MD}ah|Board 7|qx|o6|{MD}")
    assert [get_outcome(board.game)[0] for board in boards] == ["2C", "1C", None]


def test_sk_names_the_seat_to_show():
    assert parse_game("sk|n|").hidden_seats == {Seat.EAST, Seat.SOUTH, Seat.WEST}
    assert parse_game("sk||").hidden_seats == set()


def test_a_link_with_everything():
    board = read_single_board(
        f"{LINK}&d=e&k=S&i=Plan+it&a=p1c!(2%2B%20!C){{Or 1N}}p1sp2sp3sp4sdppp&p=dq{{Safe}}dadd&c=9#top"
    )
    game = board.game
    assert (format_calls(game), format_cards(game), get_outcome(game)) == (
        DOUBLED_AND_DOWN.calls,
        "DQ DA D2 D4",
        ("4SX", "N", 9),
    )
    assert game.auction.calls[1][1:] == (True, "2+ ♣", "Or 1N")
    assert (game.play.cards[0].comment, game.note, game.diagnostics) == ("Safe", "Plan it", ())
    assert game.hidden_seats == {Seat.NORTH, Seat.EAST, Seat.WEST}


@pytest.mark.parametrize(
    ("fields", "dealer", "expected"),
    [
        ("&a=-4sn&p=dqda", None, ("4S", "N", None)),
        ("&a=-3nxn&c=7", None, ("3NTX", "N", 7)),
        ("&b=2&a=1sppp", Seat.NORTH, ("1S", "N", None)),
        ("&d=w&a=1s{#1, really}ppp and so on", Seat.WEST, ("1S", "W", None)),
        ("&d=w&a=1sp?", Seat.WEST, (None, None, None)),
    ],
)
def test_a_link_s_contract(fields, dealer, expected):
    board = read_single_board(LINK + fields)
    assert (board.dealer, get_outcome(board.game), board.game.diagnostics) == (dealer, expected, ())


@pytest.mark.parametrize("end", ["#top", ""])
def test_a_fragment_is_no_part_of_a_link(end):
    game = read_single_board(f"https://www.bridgebase.com/tools/handviewer.html?lin={MD}nt|#1|mb|1S{end}").game
    assert (game.note, format_calls(game), game.diagnostics) == ("#1", "1S", ())
