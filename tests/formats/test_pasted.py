"""Text as newspapers, foreign club pages and students' programs have it."""

import random
from itertools import combinations, product

import pytest

from cardtable.editing.pasted_deal import parse_pasted_text
from cardtable.model.cards import Suit
from cardtable.model.seats import Seat, Vulnerability
from tests.samples import CODES, DEAL, DECK_DEAL, OTHER_DEAL, format_dotted_deal, read_boards, read_single_board

ENGLISH = ("A K Q J", "North East South West")
LANGUAGES = {
    "English": ENGLISH,
    "French": ("A R D V", "Nord Est Sud Ouest"),
    "French with English ranks": ("A K Q J", "NORD EST SUD OUEST"),
    "German": ("A K D B", "Nord Ost Süd West"),
    "Dutch": ("A H V B", "Noord Oost Zuid West"),
    "Italian": ("A R D F", "Nord Est Sud Ovest"),
    "Spanish": ("A R D J", "Norte Este Sur Oeste"),
    "Danish": ("E K D B", "Nord Øst Syd Vest"),
    "Swedish": ("E K D Kn", "Nord Öst Syd Väst"),
    "Polish": ("A K D W", "North East South West"),
    "Chinese": ("A K Q J", "北 东 南 西"),
}
AMBIGUOUS_DEAL = "N:AKJT987652.T.8.5 .87653.J42.87643 43.J42.KQT93.KJ2 Q.AKQ9.A765.AQT9"
RANK_WORDS = ["Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King"]
SUIT_WORDS = ["Spades", "Hearts", "Diamonds", "Clubs"]


def format_hands(deal, language, marks, gap=" ", void="-"):
    letter_by_rank = dict(zip("AKQJT", [*language[0].split(), "10"], strict=True))
    return [
        [
            mark + (gap.join(letter_by_rank.get(rank, rank) for rank in ranks) or void)
            for mark, ranks in zip(marks, hand.split("."), strict=True)
        ]
        for hand in deal[2:].split()
    ]


def format_diagram(deal=DEAL, language=ENGLISH, marks=("♠ ", "♥ ", "♦ ", "♣ "), gap=" ", void="-", has_labels=True):
    hands = zip(language[1].split(), format_hands(deal, language, marks, gap, void), strict=True)
    north, east, south, west = ([seat] * has_labels + rows for seat, rows in hands)
    middle = [left.ljust(34) + right for left, right in zip(west, east, strict=True)]
    return "\n".join([*(" " * 17 + row for row in north), *middle, *(" " * 17 + row for row in south)]) + "\n"


def collapse_whitespace(text):
    return "\n".join(" ".join(line.split()) for line in text.splitlines())


def format_labelled_hands(deal, language, marks="♠♥♦♣"):
    hands = zip(language[1].split(), format_hands(deal, language, marks, ""), strict=True)
    return "".join(f"{seat}: {' '.join(hand)}\n" for seat, hand in hands)


def format_deck(deal, language, marks):
    letter_by_rank = dict(zip("AKQJ", language[0].split(), strict=True))
    hands = [
        [
            mark + letter_by_rank.get(rank, rank)
            for mark, ranks in zip(marks, hand.split("."), strict=True)
            for rank in ranks
        ]
        for hand in deal[2:].split()
    ]
    return f"{language[1].split()[3]}\n" + " ".join(card for cards in zip(*hands, strict=True) for card in cards)


LAYOUTS = {
    "diagram": format_diagram,
    "compact": lambda deal, language: format_diagram(deal, language, "♠♥♦♣", ""),
    "collapsed": lambda deal, language: collapse_whitespace(format_diagram(deal, language, void="")),
    "no labels": lambda deal, language: format_diagram(deal, language, has_labels=False),
    "lettered": lambda deal, language: format_diagram(deal, language, ("S ", "H ", "D ", "C ")),
    "French letters": lambda deal, language: format_diagram(deal, language, ("P ", "C ", "K ", "T ")),
    "Chinese suits": lambda deal, language: format_diagram(deal, language, ("黑桃", "紅心", "方块", "梅花")),
    "font letters": lambda deal, language: collapse_whitespace(format_diagram(deal, language, "xuvw", void="")),
    "Symbol font": lambda deal, language: format_diagram(deal, language, "ª©¨§", "", ""),
    "no marks": lambda deal, language: format_diagram(deal, language, [""] * 4, void=""),
    "no marks or labels": lambda deal, language: format_diagram(deal, language, [""] * 4, "", has_labels=False),
    "no marks, collapsed": lambda deal, language: collapse_whitespace(
        format_diagram(deal, language, [""] * 4, void="")
    ),
    "labelled": format_labelled_hands,
    "labelled with letters": lambda deal, language: format_labelled_hands(deal, language, "SHDC"),
    "dotted": lambda deal, language: "N:" + " ".join(map(".".join, format_hands(deal, language, [""] * 4, "", ""))),
    "deck": lambda deal, language: format_deck(deal, language, "♠♥♦♣"),
    "deck with letters": lambda deal, language: format_deck(deal, language, "SHDC"),
}


def generate_deal(rng):
    codes = rng.sample(CODES, 52)
    if rng.random() < 0.3:  # long suits and voids
        codes[:36] = sorted(codes[:36], key=lambda code: code[0])
    hands = [codes[start : start + 13] for start in range(0, 52, 13)]
    rng.shuffle(hands)
    return "N:" + " ".join(
        ".".join("".join(rank for rank in "AKQJT98765432" if suit + rank in hand) for suit in "SHDC") for hand in hands
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_random_deal_reads_back_or_is_rejected_in_every_language(layout):
    rng = random.Random(layout)
    rejected_texts = []
    for language in [*LANGUAGES.values()] * 2:
        deal = generate_deal(rng)
        text = LAYOUTS[layout](deal, language)
        boards, diagnostics = read_boards(text)
        assert ([format_dotted_deal(board) for board in boards], bool(diagnostics)) in (([deal], False), ([], True)), (
            text
        )
        rejected_texts += [text] * bool(diagnostics)
    assert len(rejected_texts) <= (10 if layout == "no marks, collapsed" else 1), rejected_texts[0]


@pytest.mark.parametrize(
    ("text", "deal"),
    [
        ("S: ♠KD965 ♥A63 ♦D ♣AK104", "N:- - KQ965.A63.Q.AKT4 -"),
        ("Zuid: ♠H2 ♥AH3 ♦V9752 ♣B43", "N:- - K2.AK3.Q9752.J43 -"),
        ("Sud: ♠V2 ♥A43 ♦V9752 ♣843", "N:- - J2.A43.J9752.843 -"),
        ("Zuid: ♠V2 ♥A43 ♦V9752 ♣843", "N:- - Q2.A43.Q9752.843 -"),
        ("South's hand: xK 2 uA 4 3 vJ 9 7 5 2 w8 4 3", "N:- - K2.A43.J9752.843 -"),
        ("NORTH\nA 2\n-\nK\n-\nSOUTH\n3\nA\n-\nA", "N:A2..K. - 3.A..A -"),
        ("> South\n> xK 2\n> uA 4 3\n> vJ 9 7 5 2\n> w8 4 3", "N:- - K2.A43.J9752.843 -"),
        ("O: ♠R2 ♥A43 ♦V9752 ♣843", "N:- - - K2.A43.J9752.843"),
        ("O: ♠K2 ♥A43 ♦B9752 ♣843", "N:- K2.A43.J9752.843 - -"),
        ("South\n♠ K D 9\n♥ A 4 3\n♦ 9 7 5 2\n♣ 8 4 3", "N:- - KQ9.A43.9752.843 -"),
        ("南：黑桃K2 红心A43 方块J9752 梅花843", "N:- - K2.A43.J9752.843 -"),
        ("South: Spades K2, Hearts A43, Diamonds J9752, Clubs 843", "N:- - K2.A43.J9752.843 -"),
        ("North: Ace of Spades, two of clubs\nSouth: King of Hearts and 10 of Clubs", "N:A...2 - .K..T -"),
    ],
)
def test_a_hand_takes_its_language_from_the_whole_text(text, deal):
    assert format_dotted_deal(read_single_board(text)) == deal


@pytest.mark.parametrize(
    ("heading", "dealer", "vulnerable"),
    [
        ("South dealer.\nBoth sides vulnerable.", "S", "All"),
        ("North deals; neither vulnerable", "N", "None"),
        ("East is the dealer. Neither side vulnerable.", "E", "None"),
        ("West dealer\nN/S Game", "W", "NS"),
        ("Dealer East, East-West game", "E", "EW"),
        ("Dealer: West   North and South vulnerable", "W", "NS"),
        ("Both vulnerable South deals", "S", "All"),
        ("Vulnerable: Both   Dealer: South", "S", "All"),
        ("East dealer North-South vulnerable", "E", "NS"),
        ("Vul: WE", None, "EW"),
        ("Neither", None, "None"),
        ("Board 1\nN-S", "N", "NS"),
        ("Dealer: North\nWest East\n1NT 3NT", "N", None),
        ("Both sides are not vulnerable", None, "None"),
        ("发牌：南 双方有局", "S", "All"),
        ("南北有局", None, "NS"),
        ("双方无局", None, "None"),
        ("S/-", "S", "None"),
        ("Vul - NS", None, "NS"),
        ("Vul: North South", None, "NS"),
        ("Dealer:      West\nVulnerable:     Both", "W", "All"),
        ("Vulnerable:\nBoth", None, "All"),
        ("Board 4, Dealer South. Not vulnerable", "S", "None"),
        ("Board 4\nNon-vul", "W", "None"),
        ("NS vulnerable, EW not vulnerable", None, "NS"),
        ("Vul: NS, Dealer: E", "E", "NS"),
        ("Rozdawał: W, obie przed partią", "W", "None"),
        ("Założenia: obie po", None, "All"),
        ("Założenia: WE po partii", None, "EW"),
        ("Mazziere: Est\nDichiarante: Sud\nTutti in prima", "E", "None"),
        ("Dichiarante: Sud, Mazziere: Ovest, Zona: tutti in zona", "W", "All"),
        ("Dichiarante: Sud", "S", None),
        ("The vulnerable queen\nDealer's choice\nPractice deals", None, None),
        ("We are vulnerable, and so we should bid this game.", None, None),
        ("Neither side was vulnerable. South (D)", "S", "None"),
        ("S/All", "S", "All"),
        ("Donneur : Ouest - Vulnérabilité : Tous", "W", "All"),
        ("Sud donneur, Est-Ouest vulnérables", "S", "EW"),
        ("Donneur: O  Personne vulnérable", "W", "None"),
        ("Teiler: O, Gefahr: N-S", "E", "NS"),
        ("Teiler Süd, alle in Gefahr", "S", "All"),
        ("Zuid gever / OW kwetsbaar", "S", "EW"),
        ("Spel 3  Gever: Z  Kwetsbaar: Niemand", "S", "None"),
        ("Z/NZ", "S", "NS"),
        ("Can N/S game be made?", None, None),
    ],
)
def test_a_heading_gives_the_dealer_and_the_vulnerability(heading, dealer, vulnerable):
    board = read_single_board(f"{heading}\n{format_diagram()}")
    assert (format_dotted_deal(board), board.dealer, board.vulnerable) == (
        DEAL,
        dealer and Seat("NESW".index(dealer)),
        vulnerable and Vulnerability(vulnerable),
    )


def format_new_deck(form):
    return [
        form.format(word=word, rank=rank, suit=suit, letter=suit[0], value=value, count=13 * suit_index + value)
        for suit_index, suit in enumerate(SUIT_WORDS)
        for value, (word, rank) in enumerate(zip(RANK_WORDS, [*"A23456789", "10", *"JQK"], strict=True), start=1)
    ]


@pytest.mark.parametrize("separator", ["\n", ", "])
@pytest.mark.parametrize(
    "form",
    [
        "{word} of {suit}",
        "{rank} of {suit}",
        "{suit} {word}",
        "{suit}-{rank}",
        "\x1b[31m{word} of {suit}\x1b[0m",
        "{word}Of{suit}",
        "{word} of\n{suit}",
        '{{\n  "rank": "{rank}",\n  "suit": "{suit}"\n}}',
        "'{word}_of_{suit}'",
        "('{rank}', '{suit}')",
        "('{suit}', '{rank}')",
        "['{letter}', '{rank}']",
        "({value}, '{suit}')",
        "Card(rank='{rank}', suit='{suit}')",
        "{{'suit': '{suit}', 'value': {value}}}",
        "Card(<Rank.{word}: {value}>, <Suit.{suit}: 1>)",
    ],
)
def test_a_deck_as_a_program_prints_it(form, separator):
    assert format_dotted_deal(read_single_board(f"W\n[{separator.join(format_new_deck(form))}]")) == DECK_DEAL


@pytest.mark.parametrize("form", ["{count}. {word} of {suit}", "Card {count}: {rank} of {suit}"])
def test_a_deck_with_a_number_on_each_line(form):
    assert (
        format_dotted_deal(read_single_board("Dealer: West\n" + "\n".join(format_new_deck(form)).lower())) == DECK_DEAL
    )


@pytest.mark.parametrize(
    "text",
    [
        "Player 1: AS 2H\nPlayer 2: KS 3H\nPlayer 3: QS 4H\nPlayer 4: JS 5H",
        "Player 0: AS 2H\nPlayer 1: KS 3H\nPlayer 2: QS 4H\nPlayer 3: JS 5H",
        str({f"Player {n}": [f"{rank} of Spades", f"{n + 1} of Hearts"] for n, rank in enumerate("AKQJ", 1)}),
        "Hand 1: AS 2H\nHand 2: KS 3H\nHand 3: QS 4H\nHand 4: JS 5H",
        "".join(
            f"Player {n}'s hand: [('{rank}', 'Spades'), ('{n + 1}', 'Hearts')]\n" for n, rank in enumerate("AKQJ", 1)
        ),
        "".join(f"Player {n}:\n  {rank} of Spades\n  {n + 1} of Hearts\n\n" for n, rank in enumerate("AKQJ", 1)),
    ],
)
def test_hands_as_a_program_prints_them(text):
    assert format_dotted_deal(read_single_board(text)) == "N:J.5.. A.2.. K.3.. Q.4.."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("".join(f"Player {n}: {n + 1}S {n + 1}H\n" for n in range(1, 7)), "only four players"),
        (" ".join(f"Player {n}: {n + 1}S {n + 1}H {n + 1}D {n + 1}C" for n in range(1, 6)), "only four players"),
        ("".join(f"Player {n}:\n{n + 1}S {n + 1}H\n" for n in range(1, 6)), "only four players"),
        (" ".join([*CODES, "Joker", "Joker"]), "jokers"),
        ("\n".join([*CODES[:9], "Red Joker", *CODES[9:]]), "jokers"),
        (", ".join([*format_new_deck("('{rank}', '{suit}')"), "('Joker', None)"]), "jokers"),
        ("Player 1: AS Joker\nPlayer 2: KS 3H", "jokers"),
        ("S: ♠V2 ♥A43 ♦V9752 ♣843", "one deal in French and another in Dutch"),
        ("O: ♠K2 ♥A43 ♦J9752 ♣843", "one deal in French and another in German"),
        ("S: ♠KQ2 ♥A43 ♦D9752 ♣84", '"D"'),
        ("S: S K2 H A D D 5 4 C 876543", "more than once"),
        ("South\n♠ K Q Z\n♥ A 4 3\n♦ 9 7 5 2\n♣ 8 4 3", '"Z"'),
        ("South\nA K 9 4 2\nQ 8 5 3\nJ 7 6 2", "two different deals"),
        (LAYOUTS["no marks, collapsed"](AMBIGUOUS_DEAL, LANGUAGES["French"]), "two different deals"),
        (format_diagram(marks=[""] * 4).replace("A K 4", "A K 5"), "does not make a legal deal"),
        (format_diagram(language=LANGUAGES["French"]).replace("A R 4", "A R 5"), "has the ♠5 twice"),
    ],
)
def test_ambiguous_or_invalid_text_is_rejected(text, message):
    boards, diagnostics = read_boards(text)
    assert (boards, [message in diagnostic.message for diagnostic in diagnostics]) == ([], [True]), diagnostics


def enumerate_legal_deals(text):
    """Return every deal that an unmarked, unspaced English diagram can denote, by trying all suits and splits."""
    north, middle, south = (
        [row.replace("10", "T").split() for row in band.splitlines() if row]
        for band in text.removeprefix("North").replace("South", "West East").split("West East")
    )
    pairs = [
        (
            [row[:split_index] for row, split_index in zip(middle, split_indexes, strict=True)],
            [row[split_index:] for row, split_index in zip(middle, split_indexes, strict=True)],
        )
        for split_indexes in product(*(range(len(row) + 1) for row in middle))
        if sum(split_indexes) == 13
    ]
    pairs = [
        (west, east)
        for west, east in pairs
        if all(row == sorted(row, key="AKQJT98765432".index) for row in west + east)
    ]
    deals = set()
    for top, sides, bottom in product(*(combinations("SHDC", len(rows)) for rows in (north, middle, south))):
        for west, east in pairs:
            hands = zip((top, sides, bottom, sides), (north, east, south, west), strict=True)
            deal = tuple(
                frozenset(suit + rank for suit, row in zip(*hand, strict=True) for rank in row) for hand in hands
            )
            if len(frozenset.union(*deal)) == 52:
                deals.add(deal)
    return deals


def test_a_diagram_with_no_marks_or_spacing_is_rejected_only_if_ambiguous():
    rng = random.Random(2)
    outcomes = set()
    for _ in range(40):
        deal = generate_deal(rng)
        text = LAYOUTS["no marks, collapsed"](deal, ENGLISH)
        boards, diagnostics = read_boards(text)
        outcomes.add(is_unambiguous := len(enumerate_legal_deals(text)) == 1)
        assert [format_dotted_deal(board) for board in boards] == [deal] * is_unambiguous, text
        assert ["two different deals" in diagnostic.message for diagnostic in diagnostics] == [True] * (
            not is_unambiguous
        ), text
    assert outcomes == {True, False}


def test_a_seat_above_two_voids_in_a_font_is_no_dealer():
    deal = "N:..Q5.AKQJT876432 AT98765432.T.82. .AKJ98542.KJ976. KQJ.Q763.AT43.95"
    board = read_single_board(LAYOUTS["font letters"](deal, ENGLISH))
    assert (format_dotted_deal(board), board.dealer) == (deal, None)


def test_a_separator_line_between_diagrams_is_not_a_void():
    text = ("-" * 20 + "\n").join([format_diagram(marks=[""] * 4, has_labels=False)] * 2)
    assert [format_dotted_deal(board) for board in read_boards(text)[0]] == [DEAL, DEAL]


def test_a_joker_in_a_title_is_only_a_word():
    assert format_dotted_deal(read_single_board(f"The joker in the pack\n{OTHER_DEAL}")) == OTHER_DEAL


def test_a_foreign_hand_pasted_into_a_field_keeps_its_queens():
    texts = parse_pasted_text("♠KD965 ♥A63 ♦D ♣AK104", Seat.WEST).texts
    assert [texts[Seat.WEST, suit].replace(" ", "") for suit in Suit] == ["KQ965", "A63", "Q", "AK104"]
