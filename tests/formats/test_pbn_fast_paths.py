"""The PBN fast paths must never accept input that the general parser would read differently."""

from itertools import product

import pytest

from cardtable.formats.pbn.moves import read_auction
from cardtable.formats.reading import BoardReader
from cardtable.model.seats import Seat, Vulnerability
from tests.samples import read_boards

# An ending. West leads, and North is the first to run out of hearts.
ENDING = '[Deal "N:2.2..2 .K4.2. .53.3. .A6.4."]\n[Declarer "S"]\n[Contract "{}"]\n[Play "W"]\n{}\n\n'
DEAL = '[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"]\n'


def parse_game(text):
    (board,) = BoardReader(text)
    return board.game


def format_cards(parsed_game):
    return " ".join(annotated_card.card.code for annotated_card in parsed_game.play.cards)


@pytest.mark.parametrize("remark", ["", " {Read the long way}"])
@pytest.mark.parametrize(
    ("contract", "order", "result"),
    [("S", "HA H2 H4 H3 H6 S2 HK H5 C2 D2 D3 D4", 2), ("NT", "HA H2 H4 H3 H6 S2 HK H5 D2 D3 D4 C2", 0)],
)
def test_each_trick_starts_in_the_column_of_the_last_ones_winner(contract, order, result, remark):
    parsed_game = parse_game(ENDING.format(contract, f"HA H2 H4 H3\nH6 S2 HK H5\nD4 C2 D2 D3{remark}"))
    assert format_cards(parsed_game) == order
    assert parsed_game.result == result
    assert not parsed_game.diagnostics


@pytest.mark.parametrize(
    ("rows", "expected_cards", "expected_message"),
    [
        ("HA H2 H3 H4", "HA H2", "{subject} has East play the ♥3 without holding it"),
        ("HA H2 H4 H3\nHA S2 HK H5", "HA H2 H4 H3", "{subject} has West play the ♥A, which has been played already"),
    ],
)
def test_plain_rows_are_still_checked(rows, expected_cards, expected_message):
    parsed_game = parse_game(ENDING.format("S", rows))
    assert format_cards(parsed_game) == expected_cards
    assert [diagnostic.message for diagnostic in parsed_game.diagnostics] == [expected_message]


def test_a_short_last_row_is_played_from_the_winners_column():
    assert (
        format_cards(parse_game(ENDING.format("S", "HA H2 H4 H3\nH6 S2 HK H5\nD4 C2"))) == "HA H2 H4 H3 H6 S2 HK H5 C2"
    )


def test_plain_calls_are_still_checked():
    parsed_game = parse_game(DEAL + '[Auction "N"]\n1S 1H Pass Pass\nPass\n\n')
    assert len(parsed_game.auction.calls) == 1
    assert [diagnostic.message for diagnostic in parsed_game.diagnostics] == [
        "{subject} has East bid 1♥, which is not higher than 1♠"
    ]


@pytest.mark.parametrize("start", ["", "Pass Pass Pass", "1H Pass", "1H X Pass", "1H Pass Pass X XX"])
def test_plain_calls_parse_as_in_the_general_parser(start):
    for words in product(["Pass", "X", "XX", "1H", "1S"], repeat=4):
        calls = f"{start} {' '.join(words)}"
        assert read_auction(calls, Seat.WEST) == read_auction(calls.lower(), Seat.WEST)


def test_declarer_is_the_first_of_that_side_to_name_the_strain():
    contract = parse_game(DEAL + '[Auction "N"]\n1H 2H Pass 4H\nX Pass Pass Pass\n\n').contract
    assert (contract.code, contract.declarer) == ("4HX", Seat.EAST)


def test_a_comment_on_its_own_line_is_the_note_and_may_quote_a_tag():
    assert parse_game(DEAL + '[Result "9"]\n{Not [Result "8"]}\n[Room "Open"]\n\n').note == 'Not [Result "8"]'


@pytest.mark.parametrize("quotes", ['""', "“”"])
def test_a_value_is_copied_whatever_its_quotation_marks(quotes):
    _, second = BoardReader(f'[North "Ann"]\n{DEAL}\n[North {quotes[0]}#{quotes[1]}]\n{DEAL}\n')
    assert second.game.players[Seat.NORTH] == "Ann"


def build_minimal_game(number, deal=DEAL, site=""):
    return (
        f'[Event ""]\n[Site "{site}"]\n[Date "?"]\n[Board "{number}"]\n[West ""]\n[North ""]\n[East ""]\n[South ""]\n'
        f'[Dealer "W"]\n[Vulnerable "EW"]\n{deal}[Scoring ""]\n[Declarer ""]\n[Contract ""]\n[Result ""]\n\n'
    )


@pytest.mark.parametrize(
    ("site", "expected_site"),
    [("", None), ("?", None), ("-", "-"), (" Leeds; {a} ", " Leeds; {a} "), (r"a \"b\"", 'a "b"')],
)
def test_a_minimal_board_is_the_same_by_both_paths(site, expected_site):
    text = "%Creator: a dealing program\n" + build_minimal_game(1) + build_minimal_game(17, site=site)
    boards = list(BoardReader(text))
    assert boards == list(BoardReader(text.replace("]\n", "] \n")))  # a trailing space disables the fast path
    assert (boards[1].number, boards[1].dealer, boards[1].vulnerable) == (17, Seat.WEST, Vulnerability.EW)
    assert boards[1].tags == ((("Site", expected_site, ""),) if expected_site else ())
    assert boards[1].source_headers.pbn_header == ("%Creator: a dealing program",)


def test_an_invalid_deal_after_minimal_boards_has_its_line_and_position():
    _, diagnostics = read_boards(
        build_minimal_game(1)
        + build_minimal_game(2)
        + build_minimal_game("?", DEAL.replace("N:A", "N:K"))
        + build_minimal_game(4, DEAL.replace("N:A", "N:K"))
    )
    assert [(diagnostic.line_number, diagnostic.message.partition(" (")[0]) for diagnostic in diagnostics] == [
        (43, "deal 3 has the ♠K twice"),
        (59, "board 4 has the ♠K twice"),
    ]


def test_the_next_table_of_a_bare_board_has_its_hands():
    first, second = BoardReader(build_minimal_game(5) + '[Board "5"]\n[Auction "W"]\n7C AP\n')
    assert (second.fixed_hands, second.game.contract.code) == (first.fixed_hands, "7C")


def test_a_bare_boards_empty_value_is_the_one_that_is_copied():
    *_, last = BoardReader(
        build_minimal_game(1, site="Leeds") + build_minimal_game(2) + build_minimal_game(3, site="#")
    )
    assert last.tags == ()
