import pytest

from cardtable.formats.pbn.trick_tags import parse_analysis
from cardtable.model.seats import Seat, Vulnerability
from tests.samples import (
    DEAL,
    DECK,
    DECK_DEAL,
    DECK_TEXT,
    OTHER_DEAL,
    export_to_bytes,
    format_dotted_deal,
    read_boards,
    read_single_board,
)

N, E, S, W = DEAL[2:].split()
DIAGRAM = """\
          ♠ AK4
          ♥ QJ2
          ♦ 9753
          ♣ K84
♠ 532               ♠ QJ109
♥ 7654              ♥ A3
♦ 864               ♦ AK2
♣ A32               ♣ QJ109
          ♠ 876
          ♥ K1098
          ♦ QJ10
          ♣ 765
"""
LETTERED = """\
Board 3   S A K 4
South deals H Q J 2
NS Vul    D 9 7 5 3
          C K 8 4
S 5 3 2      N      S Q J 10 9
H 7 6 5 4  W   E    H A 3
D 8 6 4             D A K 2
C A 3 2      S      C Q J 10 9
          S 8 7 6
          H K 10 9 8
          D Q J 10
          C 7 6 5
"""
LABELLED = (
    "North: ♠AK4 ♥QJ2 ♦9753 ♣K84\nEast: ♠QJT9 ♥A3 ♦AK2 ♣QJT9\nSouth: ♠876 ♥KT98 ♦QJT ♣765\nWest: ♠532 ♥7654 ♦864 ♣A32\n"
)
PRINTALL = """\
   5.
A K 4               Q J T 9             8 7 6               5 3 2
Q J 2               A 3                 K T 9 8             7 6 5 4
9 7 5 3             A K 2               Q J T               8 6 4
K 8 4               Q J T 9             7 6 5               A 3 2
"""
VIEWER = "https://www.bridgebase.com/tools/handviewer.html"
HANDS_LINK = f"{VIEWER}?s=S876HKT98DQJTC765&W=s532h7654d864ca32&n=SAK4HQJ2D9753CK84&d=e&v=n&b=14"
LIN_LINK = f"{VIEWER}?bbo=y&lin=md%7C4S876HKT98DQJTC765%2CS532H7654D864CA32,SAK4HQJ2D9753CK84|sv|n|ah|Board+14|"


def format_with_symbols(hand):
    return " ".join(map(str.__add__, "♠♥♦♣", hand.split(".")))


@pytest.mark.parametrize(
    "text",
    [
        DEAL,
        f"E:{E} {S} {W} {N}".lower(),
        f"Hi, what do you bid with “{DEAL}”? Thanks",
        f"Try {DEAL}.",
        f"[{DEAL.replace(' ', ', ')}]",
        f"N:{N} {E} {S}\n{W}",
        f"N:{N} {E} {S} -",
        f"n {N} e {E} s {S} w {W}\nGenerated 1 hands\nProduced 1 hands\nTime needed    0.000 sec",
        f"{W} {N} {E} {S}:65658888888843433232",
        f"N: {N}\nE: {E}\nS: {S}\nW: {W}",
        "\n".join(f"{seat}: {hand.replace('.', ' ')}" for seat, hand in zip("NESW", (N, E, S, W), strict=True)),
        LABELLED,
        LABELLED.replace("\n", "\n\n"),
        LABELLED.replace(":", ""),
        LABELLED.replace("♠", "S ").replace("♥", "H ").replace("♦", "D ").replace("♣", "C "),
        LABELLED.replace("♠", "♠\ufe0f").replace("T", "10").replace(" ♥", ", ♥"),
        LABELLED.replace("K84", "K84 (13 HCP)").replace("North", "- North (dealer)"),
        "\n".join(LABELLED.splitlines()[:3]),
        DIAGRAM,
        DIAGRAM.replace("\n", "\n\n"),
        DIAGRAM.translate(str.maketrans("♠♥♦♣", "????")),
        DIAGRAM.translate(str.maketrans("♠♥♦♣", "♤♡♢♧")),
        DIAGRAM.replace("♠ ", "S").replace("♥ ", "H").replace("♦ ", "D").replace("♣ ", "C"),
        DIAGRAM.translate(str.maketrans("♠♥♦♣", "shdc")),
        DIAGRAM.replace(" " * 10, "\t").replace(" ", "\u00a0"),
        "\n".join(" ".join(line.split()) for line in DIAGRAM.splitlines()),
        "> " + DIAGRAM.replace("\n", "\n> "),
        f"Look at this one:\n{DIAGRAM}What would you lead?",
        "".join(
            f"{seat}\n{format_with_symbols(hand).replace(' ', chr(10))}\n"
            for seat, hand in [("West", W), ("North", N), ("East", E), ("South", S)]
        ),
        f"     {format_with_symbols(N)}\n{format_with_symbols(W)}    {format_with_symbols(E)}\n"
        f"     {format_with_symbols(S)}",
        LETTERED,
        PRINTALL,
        HANDS_LINK,
        f"See <{HANDS_LINK}>, it is fun",
        f"See {HANDS_LINK}.",
        HANDS_LINK.replace("HKT98", "+HKT98%20"),
        HANDS_LINK.replace("&", "&amp;"),
        LIN_LINK,
        f'"{LIN_LINK}"',
        LIN_LINK[:100] + "\n" + LIN_LINK[100:],
    ],
)
def test_a_deal_as_people_send_it(text):
    assert format_dotted_deal(read_single_board(text)) == DEAL


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (DEAL, (None, None, None)),
        (PRINTALL, (5, Seat.NORTH, Vulnerability.NS)),
        (LETTERED, (3, Seat.SOUTH, Vulnerability.NS)),
        (f"Board 2\nDealer: N\nVul: Both\n{DIAGRAM}", (2, Seat.NORTH, Vulnerability.ALL)),
        (f"Dlr: West / E-W vulnerable\n{LABELLED}", (None, Seat.WEST, Vulnerability.EW)),
        (f"Dealer South, love all\n{DIAGRAM}", (None, Seat.SOUTH, Vulnerability.NONE)),
        (f"{DIAGRAM}Dealer South\nVul: EW", (None, Seat.SOUTH, Vulnerability.EW)),
        (HANDS_LINK, (14, Seat.EAST, Vulnerability.NS)),
        (LIN_LINK.replace("|sv", "|nt|this & that|sv"), (14, Seat.EAST, Vulnerability.NS)),
        (LIN_LINK, (14, Seat.EAST, Vulnerability.NS)),
        (LIN_LINK[:-17] + "\n" + LIN_LINK[-17:], (14, Seat.EAST, Vulnerability.NS)),
    ],
)
def test_declared_values_override_implied_ones(text, expected):
    board = read_single_board(text)
    assert (board.number, board.dealer, board.vulnerable) == expected


def test_forms_can_be_mixed():
    boards, diagnostics = read_boards(f"{DIAGRAM}{DIAGRAM}\n{OTHER_DEAL}\n{DECK}{HANDS_LINK}\n{LABELLED}{DECK_TEXT}")
    assert ([format_dotted_deal(board) for board in boards], diagnostics) == (
        [DEAL, DEAL, OTHER_DEAL, DECK_DEAL, DEAL, DEAL, DECK_DEAL],
        [],
    )


@pytest.mark.parametrize(
    ("rows", "deal"),
    [([0, 1, 2, 3, 8, 9, 10, 11], f"N:{N} - {S} -"), ([4, 5, 6, 7], f"N:- {E} - {W}")],
)
def test_a_diagram_of_two_hands(rows, deal):
    assert format_dotted_deal(read_single_board("\n".join(DIAGRAM.splitlines()[row] for row in rows))) == deal


def test_a_diagram_of_an_ending_with_voids():
    text = "    ♠ A\n    ♥\n    ♦ —\n    ♣ 2\n♠ K   ♠ -\n♥ 3   ♥ AK\n♦     ♦\n♣     ♣\n    ♠\n    ♥\n    ♦ 109\n    ♣"
    assert format_dotted_deal(read_single_board(text)) == "N:A...2 .AK.. ..T9. K.3.."


def test_printall_with_suits_that_overflow_their_columns():
    rows = ["A K Q J T 9 8 7 6 5 4 3 2 " if seat == suit else "- ".ljust(20) for suit in range(4) for seat in range(4)]
    assert (
        format_dotted_deal(read_single_board("\n".join("".join(rows[start : start + 4]) for start in range(0, 16, 4))))
        == OTHER_DEAL
    )


def test_a_gib_line_holds_the_trick_table():
    table = parse_analysis(read_single_board(f"{W} {N} {E} {S}:65748888888843433232")).table
    assert [table[seat, "NT"] for seat in Seat] == [5, 7, 4, 6]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DEAL.replace("AK4", "AKx"), "x for a small card"),
        (DIAGRAM.replace("AK4", "AKx"), "x for a small card"),
        (LABELLED.replace("AK4", "AKx"), "x for a small card"),
        (DEAL.replace("AK4", "AK"), "different sizes (North 12, East 13, South 13, West 13) and no ♠4"),
        (DIAGRAM.replace("AK4", "AK5"), "has the ♠5 twice (North and West) and no ♠4"),
        (LABELLED.replace("AK4", "AKZ"), '"Z"'),
        (LABELLED.replace("West", "East"), "gives East two hands"),
        (DEAL[2:], "does not say whose each hand is"),
        ("\n".join(DIAGRAM.splitlines()[:4]), "does not show whose each hand is"),
        (DIAGRAM.replace("♦ 864 ", "      "), "lacks a suit"),
        ("♠ AK4\n♥ QJ2", "looks like part of a deal"),
        (f"{VIEWER}?linurl=https://example.org/a.lin", "never fetched"),
        (f"Deck: {DECK[2:].replace(chr(10), '')}\n{LABELLED}", "does not deal the hands below it"),
    ],
)
def test_what_cannot_be_read_is_named(text, message):
    boards, diagnostics = read_boards(f"{OTHER_DEAL}\n{text}")
    assert [format_dotted_deal(board) for board in boards] == [OTHER_DEAL]
    assert message in diagnostics[0].message


def test_the_diagram_that_we_write():
    assert export_to_bytes([read_single_board(f"Board 2\n{OTHER_DEAL}")], "diagram").decode().splitlines()[:8] == [
        "Board 2, Dealer East, Vulnerable NS",
        "              North",
        "              ♠ AKQJ1098765432",
        "              ♥ —",
        "              ♦ —",
        "              ♣ —",
        "West                        East",
        "♠ —                         ♠ —",
    ]
