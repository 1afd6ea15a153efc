"""Reading and writing the game in PBN."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.editing.edits import rotate_board
from cardtable.formats import holdings
from cardtable.formats.pbn import syntax
from cardtable.formats.reading import BoardReader
from cardtable.model.board import Board
from cardtable.model.cards import NEW_DECK
from cardtable.model.game import EMPTY_GAME, GamePart
from cardtable.model.hands import InvalidDealError
from cardtable.model.seats import SEATS, Seat, Vulnerability
from tests.games import DOUBLED_AND_DOWN as GAME
from tests.games import SAMPLE_GAMES
from tests.samples import PLAYED_PBN, export_to_bytes, needs_solver, read_boards, read_single_board

HEAD = f'[Board "2"]\n[Dealer "E"]\n[Vulnerable "NS"]\n[Deal "{GAME.deal}"]\n'
CALLS = '[Auction "E"]\nPass 1C Pass 1S\nPass 2S Pass 3S\nPass 4S X Pass\nPass Pass\n'
CONTRACT = '[Declarer "N"]\n[Contract "4SX"]\n'
ROWS = (
    "DQ DA D2 D4", "S5 SJ S3 S2", "S9 S4 S6 SA", "HT HA H2 H3", "H6 HK H4 H8", "HJ H5 H7 S7", "D9 D3 D5 DK",
    "DT D7 D8 D6", "C3 C4 CT C2", "C8 C7 CA C5", "CK CQ C6 C9", "HQ S8 H9 SQ", "DJ ST CJ SK",
)  # fmt: skip
CARDS = '[Play "E"]\n' + "\n".join(ROWS) + "\n"
ENDING = '[Deal "N:A.2.. K..2. Q...2 J.3.."]\n'


def parse_board(tags):
    return read_single_board(HEAD + tags)


def export_as_text(board):
    return export_to_bytes([board], "pbn").decode().replace("\r\n", "\n")


def run_round_trip(board):
    return read_single_board(export_to_bytes([board], "pbn"))


def format_calls(game):
    return " ".join(move.call.code for move in game.auction.calls) if game.auction else ""


def format_cards(game):
    return " ".join(move.card.code for move in game.play.cards) if game.play else ""


def build_board(sample, game):
    return Board(None, sample.hands, sample.dealer, 1, sample.vulnerable, record=game.with_derived_fields(sample.hands))


def test_a_whole_game_is_read_in_the_order_played():
    game = parse_board(CALLS + CARDS).game
    assert (game.auction, game.play, game.diagnostics) == (GAME.auction, GAME.play, ())
    assert (game.contract.code, game.contract.declarer, game.result) == ("4SX", Seat.NORTH, 9)


def test_a_whole_game_is_written_by_seat():
    text = export_as_text(build_board(GAME, GAME.game))
    assert text.startswith("% PBN 2.1\n% EXPORT\n")
    assert text.endswith(f'{CONTRACT}[Result "9"]\n{CALLS}{CARDS}\n')


def test_a_board_with_no_game_tags_has_no_game():
    assert parse_board('[West ""]\n[Result "?"]\n[Event "Pairs"]').record is EMPTY_GAME


@pytest.mark.parametrize(
    ("section", "first", "calls", "alerts"),
    [
        ("1s AP", "E", "1S Pass Pass Pass", []),
        ("1N p All  Pass", "E", "1NT Pass Pass Pass", []),
        ("AP", "E", "Pass Pass Pass Pass", []),
        ("1C* P 1H! $12 Dbl?? rdbl*", "E", "1C Pass 1H X XX", [0, 4]),
        ("1C P P P*", "E", "1C Pass Pass Pass", []),
        ("1C=1= 1D\n*", "E", "1C 1D", [0]),
        ("- - 1♥ +", "W", "1H", []),
    ],
)
def test_call_notation_variants(section, first, calls, alerts):
    game = parse_board(f'[Auction "E"]\n{section}').game
    assert (game.auction.first_seat.letter, format_calls(game), game.diagnostics) == (first, calls, ())
    assert [index for index, move in enumerate(game.auction.calls) if move.is_alerted] == alerts


@pytest.mark.parametrize(
    ("section", "cards"),
    [
        ("dq! DA $7 D2 D4*", "DQ DA D2 D4"),
        ("DQ DA D2 D4\n- SJ - S2\nS9 S4 S6 SA", "DQ DA D2 D4 SJ"),
        ("DQ ^R C4 D2 D4\nS5 SJ S3 S2", "DQ C4 D2 D4 S5 SJ S3 S2"),
        ("DQ DA ^L D2 D4\nS5 SJ S3 S2", "D2 D4 DQ DA SJ S3 S2 S5"),
    ],
)
def test_card_notation_variants(section, cards):
    game = parse_board(f'{CONTRACT}[Play "E"]\n{section}').game
    assert (format_cards(game), game.diagnostics) == (cards, ())


@pytest.mark.parametrize(
    ("result_text", "tricks"),
    [("9", 9), ("^8", 8), ("NS 9", 9), ("EW 3", 10), ("EW 4 NS 9", 9), ("-2", 8), ("=", 10), ("0", 0), ("?", None)],
)
def test_the_result_is_declarers_tricks(result_text, tricks):
    game = parse_board(f'[Result "{result_text}"]\n{CALLS}').game
    assert (game.result, game.diagnostics) == (tricks, ())


def test_the_tricks_so_far_are_no_result():
    board = parse_board(f'{CONTRACT}[Result "1"]\n[Play "E"]\nDQ DA D2 D4\n- + - -')
    assert board.game.result is None
    assert '[Result "1"]' in export_as_text(rotate_board(board, 1).board)
    assert run_round_trip(board.with_game(result=9)).game.result == 9


def test_an_ending_has_a_strain_and_a_leader():
    board = read_single_board(f'{ENDING}[Contract "H"]\n[Play "E"]\nD2 C2 H3 H2\nSK SQ SJ SA')
    assert (format_cards(board.game), board.game.contract.code) == ("D2 C2 H3 H2 SJ SA SK SQ", "H")
    assert (
        run_round_trip(board.with_record(replace(board.game, transcript=None, note="x"))).game.play == board.game.play
    )


def test_an_unknown_hand_plays_what_is_nowhere_else():
    deal = '[Deal "N:AKQ72.83.K64.952 - JT84.AK5.A73.Q74 -"]\n'
    game = read_single_board(deal + CALLS + CARDS).game
    assert (game.play, game.result) == (GAME.play, 9)


@pytest.mark.parametrize(
    ("tags", "part", "message", "expected_text"),
    [
        ('[Auction "E"]\n1S {a} ^I 1H {b} AP {c}', GamePart.AUCTION, "South bid 1♥", "1S"),
        ('[Auction "E"]\n1S {a} 1Z {b}\n{c}', GamePart.AUCTION, '"1Z"', "1S"),
        ('[Auction "E"]\n1S {a} ^S {b} 2S {c}', GamePart.AUCTION, "skips South", "1S"),
        ('[Auction "E"]\n1S {a} - {b} 2S =1=\n[Note "1:c"]', GamePart.AUCTION, "South's calls", "1S"),
        (CONTRACT + '[Play "E"]\nDQ {a} SA {b} D2 D4\n{c}', GamePart.PLAY, "South play the ♠A", "DQ"),
        (CONTRACT + '[Play "E"]\nDQ {a} D1 {b} D2 D4 {c}', GamePart.PLAY, '"D1"', "DQ"),
        (CONTRACT + '[Play "E"]\nDQ DA D2 D4 {a}\n^L S5 {b} SJ {c}', GamePart.PLAY, "♠5 out of turn", "DQ DA D2 D4"),
        ('[Play "E"]\nDQ S4 D2 D4 {a}\nS5 {b} SJ {c}', GamePart.PLAY, "winner of trick 1", "DQ S4 D2 D4"),
    ],
)
def test_an_error_keeps_the_earlier_moves_and_every_comment(tags, part, message, expected_text):
    board = parse_board(tags)
    game = board.game
    ((actual_part, actual_message),) = game.diagnostics
    assert (actual_part, format_calls(game) + format_cards(game)) == (part, expected_text)
    assert message in actual_message
    assert (list(game.iter_comments()), game.note) == (["a"], "b\nc")
    assert run_round_trip(board).game == game
    assert run_round_trip(board.with_game(note="new")).game == replace(game, note="new")
    assert run_round_trip(board.with_game(diagnostics=())).game == replace(game, diagnostics=())


@pytest.mark.parametrize(
    ("tags", "message", "contract"),
    [
        ('[Contract "3S"]\n', "states the contract 3♠ by North, but its auction reaches 4♠X by North", "3S"),
        ('[Declarer "S"]\n', "states the contract 4♠X by South, but", "4SX"),
        ('[Contract "8S"]\n', 'has the contract "8S"', "4SX"),
        ('[Result "14"]\n', 'has the result "14"', "4SX"),
    ],
)
def test_an_inconsistent_outcome_is_reported(tags, message, contract):
    board = parse_board(tags + CALLS)
    (diagnostic,) = board.game.diagnostics
    assert (diagnostic.part, board.game.contract.code) == (GamePart.RESULT, contract)
    assert message in diagnostic.message
    assert tags in export_as_text(board)


COMMENTED = (
    '[West "Wes"] {name}\n[Hidden "EW"]\n[Result "NS 9"]\n{<b>Draw</b> \\Ss,\\nthen <i>think</i>}\n'
    '[Auction "E"]\n{early}\nPass 1C $1 =1= {short}\nPass 1S Pass 2S Pass 3S Pass 4S X AP\n'
    '[Play "E"]\nDQ =2= DA D2 D4\nS5 {low} SJ S3 S2\n{trick}\n*\n[Note "1:2+ \\C"]\n[Note "2:top"]\n'
)


def test_each_remark_is_attached_to_its_move():
    game = parse_board(COMMENTED).game
    assert game.note == "Draw ♠s,\nthen think\nname\nearly"
    assert game.auction.calls[1][2:] == ("2+ ♣", "short")
    assert (game.play.cards[0].explanation, game.play.cards[7].comment) == ("top", "low\ntrick")
    assert (game.players[Seat.WEST], game.hidden_seats) == ("Wes", {Seat.EAST, Seat.WEST})


def test_a_shared_note_explains_each_call_and_comments_once():
    board = parse_board(
        '[Note "1:stray"]\n[Auction "E"]\n1C =1= =1= 1D =1=\n[Note "1:short"] {hm}\n[Note "2:x"] {Alert}'
    )
    assert [move[2:] for move in board.game.auction.calls] == [("short", "hm"), ("short", "")]
    assert run_round_trip(board.with_game(note="new")).game.note == "new"


def test_a_rotated_game_keeps_its_text():
    board = rotate_board(parse_board(COMMENTED), 1).board
    text = export_as_text(board)
    for expected_text in (
        '[Auction "S"]\n{early}\nPass 1C $1 =1= {short}\n',
        '[Play "S"]\nDQ =2=',
        '[Result "EW 9"]\n{<b>',
    ):
        assert expected_text in text
    assert '[Declarer "E"]' in text
    assert run_round_trip(board).game == board.game


@pytest.mark.parametrize(
    "change",
    [
        {"note": ""},
        {"note": "new } note"},
        {"auction": None},
        {"auction": GAME.auction},
        {"play": None},
        {"play": GAME.play},
        {"result": 8},
        {"result": None},
        {"players": ("a", "b", "c", "")},
        {"hidden_seats": frozenset()},
    ],
    ids=str,
)
def test_a_change_leaves_nothing_stale_and_nothing_twice(change):
    board = parse_board(COMMENTED).with_game(**change)
    assert run_round_trip(board).game == board.game


def test_a_section_with_no_calls_rotates_with_the_hands():
    text = export_as_text(rotate_board(parse_board('[Declarer "N"]\n[Auction "E"]\n*'), 1).board)
    assert '[Declarer "E"]' in text
    assert '[Auction "S"]\n*' in text


def test_what_other_readers_need_is_added():
    text = export_as_text(parse_board(f'{CALLS}[Play "E"]DQ {{top}} DA*'))
    assert CONTRACT in text
    assert text.endswith('[Play "E"]\nDQ {top} DA - -\n*\n\n')


@pytest.mark.parametrize(
    ("tags", "is_export"),
    [
        (CALLS + CARDS, True),
        ('[Auction "E"]\n1S =1= $1 {why} AP\n[Note "1:five"]\n[Play "S"]\nSJ - - -\n*', True),
        ('[Auction "E"]\n1S all pass', False),
        ('[Auction "E"]\n1S\nPass Pass Pass', False),
        ('[Auction "E"]\n1S Pass', False),
        ('[Auction "N"]\n1S AP', False),
        (f'{CALLS}[Play "E"]\nDQ DA D2 D4', False),
        (f'[Result "NS 9"]\n{CALLS}', False),
        ('[Date "last week"]', False),
        ('[North "Łoś"]', False),
        (f'[Event "{"x" * 250}"]', True),
        (f'[ScoreTable "{"x" * 250}"]', False),
    ],
)
def test_export_is_claimed_only_for_conforming_output(tags, is_export):
    assert (b"% EXPORT" in export_to_bytes([parse_board(""), parse_board(tags)], "pbn")) is is_export


def test_a_record_with_no_deal_is_the_next_table():
    table = '[Auction "E"]\n1H AP\n\n'
    text = f'{HEAD.replace("NS", "All")}\n{table}[Board "2"]\n{table}[Board "3"]\n{table}{table}'
    _, *tables, other, orphan = BoardReader(text)
    actual_values = [
        (board.number, board.fixed_hands, board.dealer, board.vulnerable, board.game.contract.code) for board in tables
    ]
    assert actual_values == [(2, GAME.hands, Seat.EAST, Vulnerability.ALL, "1H")] * 2
    assert (other.is_warning, orphan.is_warning) == (True, True)


def test_the_next_table_of_a_bad_deal_does_not_take_an_earlier_one():
    assert len(read_boards(f'{HEAD}\n[Deal "N:AK"]\n\n{CALLS}')[0]) == 1


def test_a_deal_may_have_suit_letters():
    deal = '[Deal "N:SA.H2.D.C SK.H.D2.C SQ.H.D.C2 SJ.H3.D.C"]'
    assert read_single_board(deal).fixed_hands == read_single_board(ENDING).fixed_hands


def test_a_quoted_cell_may_hold_anything():
    rows = '\n"a; b" 1\n"{c" 2\n"[d e]" 3'
    assert parse_board(f'[ScoreTable "Names;Rank"]{rows}\n[Site "x"]').tags[0].trailing_text == rows


FRAGMENTS = [
    "{",
    "}",
    '"',
    "\\",
    "\\S",
    "S",
    "n",
    "♠",
    "\n",
    "\n%",
    "%",
    ";",
    " ",
    "<b>",
    "]",
    "=1=",
    "é",
    "Alert",
    "[a ",
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=6).map("".join).map(str.strip)


@st.composite
def annotated_boards(draw):
    sample = draw(st.sampled_from(SAMPLE_GAMES))
    calls = list(sample.auction.calls)
    cards = list(sample.play.cards[: draw(st.just(52) | st.integers(3, 52))])
    for index in (1, -1):
        calls[index] = calls[index]._replace(
            is_alerted=draw(st.booleans()), explanation=draw(texts), comment=draw(texts)
        )
        cards[index] = cards[index]._replace(explanation=draw(texts), comment=draw(texts))
    game = replace(
        sample.game,
        auction=sample.auction._replace(calls=tuple(calls)),
        play=sample.play._replace(cards=tuple(cards)),
        result=sample.result,
        note=draw(texts),
        hidden_seats=draw(st.frozensets(st.sampled_from(Seat))),
    )
    return build_board(sample, game)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(annotated_boards())
def test_any_text_survives(board):
    reloaded_board = run_round_trip(board)
    assert reloaded_board.game == board.game
    assert export_to_bytes([reloaded_board], "pbn") == export_to_bytes([board], "pbn")


@needs_solver
@settings(max_examples=100, derandomize=True, deadline=None)
@given(annotated_boards())
def test_endplay_reads_what_we_write(board):
    from endplay.parsers import pbn

    _, endplay_board = pbn.loads(export_to_bytes([board, board], "pbn").decode("latin-1"))
    game = board.game
    assert len(endplay_board.auction) == len(game.auction.calls)
    assert endplay_board.contract.declarer.abbr == game.contract.declarer.letter
    assert endplay_board.contract.level + 6 + endplay_board.contract.result == game.result
    played_codes = ["SHDC"[card.suit] + card.rank.abbr for card in endplay_board.play[: len(game.play.cards)]]
    assert " ".join(played_codes) == format_cards(game)


def test_the_fast_path_for_a_game_agrees_with_the_scanner(monkeypatch):
    lines = [*(HEAD + CONTRACT).splitlines(), CALLS.strip(), CARDS.strip(), *PLAYED_PBN.splitlines()[2:]]
    lines += ['[result "9"]', '[T "a\\2R"]', '[T "a\\\\2"]', '[Site "#"]', "1S ", "-", '[Hidden "W"] ']
    rng = random.Random(1)
    text = "".join("\n".join([HEAD.strip(), *rng.sample(lines, 2)]) + "\n\n" for _ in range(400))
    assert syntax._parse_plain_tags((HEAD + CALLS).rstrip())
    fast_results = list(BoardReader(text))
    monkeypatch.setattr(syntax, "_parse_plain_tags", lambda _: None)
    slow_results = list(BoardReader(text))
    assert fast_results == slow_results
    assert list_line_numbers(fast_results) == list_line_numbers(slow_results)


def list_line_numbers(items):
    return [item.transcript.line_number for item in items if isinstance(item, Board) and item.transcript]


def test_the_fast_path_for_a_deal_agrees_with_the_general_parser(monkeypatch):
    def try_parse(text):
        try:
            return holdings.parse_dotted_deal(text)
        except InvalidDealError as error:
            return str(error)

    rng = random.Random(1)
    deals = []
    for _ in range(200):
        deck = rng.sample(NEW_DECK, 52)
        deal = f"{rng.choice(SEATS).letter}:" + " ".join(
            holdings.format_dotted_hand(deck[offset::4]) for offset in range(4)
        )
        assert holdings.parse_canonical_deal(deal)
        index = rng.randrange(len(deal))
        deals += [deal, deal[:index] + rng.choice("A2. x-") + deal[index + 1 :]]
    fast_results = list(map(try_parse, deals))
    monkeypatch.setattr(holdings, "parse_canonical_deal", lambda _: None)
    assert list(map(try_parse, deals)) == fast_results
