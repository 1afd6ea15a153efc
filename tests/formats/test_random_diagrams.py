"""Random combinations of a diagram's notations read back as the same board, or as an error, and as nothing else."""

import random
from typing import NamedTuple

from cardtable.model.seats import Seat, Vulnerability
from tests.formats.test_pasted import generate_deal
from tests.samples import format_dotted_deal, read_boards


class Notation(NamedTuple):
    honours: str
    seats: str
    dealer_formats: tuple[str, ...]
    vulnerability_format: str
    vulnerabilities: tuple[str, ...]  # None, NS, EW, All


NOTATIONS = [
    Notation("A K Q J", "North East South West", ("Dealer: {}", "Dlr {}"), "Vul: {}", ("None", "N-S", "WE", "Both")),
    Notation("A K Q J", "NORTH EAST SOUTH WEST", ("{} deals.",), "{} vulnerable.", ("Not", "N/S", "East-West", "Both")),
    Notation("A K Q J", "North East South West", ("{} dealer",), "{}", ("Love all", "NS Game", "EW Vul", "Game all")),
    Notation("A R D V", "Nord Est Sud Ouest", ("Donneur : {}",), "Vuln. : {}", ("Personne", "NS", "EO", "Tous")),
    Notation("A K D B", "Nord Ost Süd West", ("Teiler: {}",), "Gefahr: {}", ("keiner", "N-S", "O-W", "alle")),
    Notation("A H V B", "Noord Oost Zuid West", ("{} gever",), "{} kwetsbaar", ("Niemand", "NZ", "OW", "Allen")),
    Notation(
        "A R D F", "Nord Est Sud Ovest", ("Mazziere: {}",), "Zona: {}", ("tutti in prima", "NS", "EO", "tutti in zona")
    ),
    Notation("A R D J", "Norte Este Sur Oeste", ("Dador: {}",), "Vulnerables: {}", ("Nadie", "NS", "EO", "Todos")),
    Notation("E K D Kn", "Nord Öst Syd Väst", ("Giv: {}",), "Zon: {}", ("Ingen", "NS", "ÖV", "Alla")),
    Notation(
        "A K D W", "North East South West", ("Rozdawał: {}",), "Założenia: {}", ("obie przed", "NS", "WE", "obie po")
    ),
]
SUIT_MARKS = ["♠♥♦♣", "♠♥♦♣", "SHDC", "xuvw", "ª©¨§", ("♠", "", "", "♣"), ("", "", "", "")]
FOOTERS = [
    "",
    "",
    "\nW N E S\n1♠* - 3♠# -\n4♠ -\n\n* = five cards     # = invites game",
    "West North East South\n2♥(1) Pass 2NT Pass\n3♦ Pass 4♥ All pass\n(1) Weak when not vulnerable",
    "\nSouth West North East\n1NT Pass 3NT Pass\nPass Pass\nOpening lead: ♠K",
    "\nWest North East South\nYou Robot Partner Robot\n- - 2♠ 3♥\n4♠ 5♥ 5♠ -\n♠K led",
    "2♠ - 4♠ -",
    "\nThe dealer had a hard choice, and being vulnerable did not help.",
]
UNKNOWN_HEADINGS = ["Vul: purple", "Dealer: Alice", "Vulnerability unfavourable", "Vul: NS and EW"]


def format_hands(generator, deal, notation):
    """Return the lines of each hand of `deal`, from North clockwise, in a random notation."""
    marks = generator.choice(SUIT_MARKS)
    gap = generator.choice(["", " "])
    void = generator.choice(["-", "—", "", "Void"])
    ranks = dict(zip("AKQJT", [*notation.honours.split(), generator.choice(["10", "T"])], strict=True))
    return [
        [
            f"{mark} {gap.join(ranks.get(rank, rank) for rank in holding) or void}".strip()
            for mark, holding in zip(marks, hand.split("."), strict=True)
        ]
        for hand in deal[2:].split()
    ]


def format_diagram(generator, hands, labels):
    """Return the lines of `hands` in a random layout. `labels` is empty for an unlabelled compass."""
    blocks = [[*labels[index : index + 1], *hand] for index, hand in enumerate(hands)]
    north, east, south, west = blocks
    layout = generator.choice(["compass", "collapsed", "stacked pair", "list"]) if labels else "compass"
    if layout == "list":
        bands = generator.sample(blocks, 4)
    elif layout == "stacked pair":
        bands = [north, [f"{west[0]} {east[0]}", *west[1:], *east[1:]], south]
    else:
        middle = [left.ljust(32) + right for left, right in zip(west, east, strict=True)]
        bands = [[" " * 16 + row for row in north], middle, [" " * 16 + row for row in south]]
    separator = generator.choice([[], [], [""]])
    lines = [line for band in bands for line in [*band, *separator]]
    return [" ".join(line.split()) for line in lines] if layout == "collapsed" else lines


def generate_case(seed):
    """Return a text and its expected deal, dealer and vulnerability, or None where an error is expected."""
    generator = random.Random(seed)
    notation = generator.choice(NOTATIONS)
    deal = generate_deal(generator)
    seat_names = notation.seats.split()
    labels = generator.choice([seat_names, seat_names, [name[0] for name in seat_names], []])
    lines = format_diagram(generator, format_hands(generator, deal, notation), labels)
    dealer_index, vulnerability_index = generator.randrange(4), generator.randrange(4)
    expected = (deal, Seat(dealer_index), Vulnerability(["None", "NS", "EW", "All"][vulnerability_index]))
    headings = [
        generator.choice(notation.dealer_formats).format(seat_names[dealer_index]),
        notation.vulnerability_format.format(notation.vulnerabilities[vulnerability_index]),
    ]
    generator.shuffle(headings)
    style = generator.choice(["above", "above", "one line", "corner", "none", "unknown"])
    if style == "corner" and labels == seat_names and lines[0].strip() == labels[0] and lines[1].strip():
        lines[0] = f"{seat_names[dealer_index]} {lines[0]}"
        lines[1] = f"{['Neither', 'N-S', 'E-W', 'Both'][vulnerability_index]} {lines[1]}"
        headings = []
    elif style == "none":
        headings, expected = [], (deal, None, None)
    elif style == "unknown":
        headings, expected = [generator.choice(UNKNOWN_HEADINGS)], None
    elif style == "one line":
        headings = [generator.choice([", ", "   ", " / "]).join(headings)]
    if headings:
        headings = [*generator.choice([[], [f"Board {generator.randint(1, 32)}"]]), *headings]
    return "\n".join([*headings, *lines, generator.choice(FOOTERS)]), expected


def read_case(seed):
    """Return "correct", "error" or "wrong" for the case of `seed`."""
    text, expected = generate_case(seed)
    boards, problems = read_boards(text)
    if problems and not boards:
        return "error" if expected else "correct"
    actual = [(format_dotted_deal(board), board.dealer, board.vulnerable) for board in boards]
    return "correct" if actual == [expected] and not problems else "wrong"


def test_a_random_diagram_reads_back_or_is_an_error():
    outcomes = {seed: read_case(seed) for seed in range(200)}
    assert [generate_case(seed)[0] for seed, outcome in outcomes.items() if outcome == "wrong"] == []
    assert list(outcomes.values()).count("correct") >= 185
