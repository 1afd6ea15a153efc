import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardtable.formats.reading import BoardReader
from cardtable.model.cards import NEW_DECK
from cardtable.model.seats import Seat
from tests.samples import CODES, DECK, DECK_DEAL, decks, format_dotted_deal, read_boards, read_single_board

SPACED = " ".join(CODES)
SYMBOLS = " ".join(map(str, NEW_DECK))
NUMBERS = [str(number) for number in range(1, 53)]


@pytest.mark.parametrize(
    "text",
    [
        DECK,
        DECK + "#\n",
        DECK.lower(),
        f"west\n{SYMBOLS}",
        f"Dealer: W\n{SPACED}",
        f"Dealer West\n\n{SPACED}\n\n\n",
        f"W {SPACED}",
        f"W: {SPACED}",
        f"West, {SPACED}",
        f"Dealer: West {SPACED}",
        f"W{''.join(CODES)}",
        "W\n" + "\n".join(CODES),
        "W\n" + ", ".join(card.rank_label + card.suit.letter for card in NEW_DECK),
        "W\n" + "".join(card.rank_label + card.suit.letter for card in NEW_DECK),
        "W\n" + " ".join(f"{card.suit.symbol} {card.rank_label}" for card in NEW_DECK),
        "W\n" + "\u00a0".join(f"{card.suit.symbol}\ufe0f{card.rank_label}" for card in NEW_DECK),
        "W\n" + " ".join(NUMBERS),
        "W\n" + "\n".join(NUMBERS),
        "W\n[" + ", ".join(NUMBERS) + "]",
        f"W\n{CODES}",
        f"Hi all, here is the deck that was dealt:\nW\n“{SPACED}”\nThanks, see you Tuesday",
        f"Lesson 3\n25/12/2026\n\nW\n{SPACED}",
        f"W\nMy deck: {SPACED}",
        f"W\n1. {SPACED}",
        f"Hi, dealer is West and here's the deck that was dealt {SPACED} - thanks, what do you think?",
        f"W\nHi {SYMBOLS} thanks",
        '"W";;\n' + ";".join(f'"{code}"' for code in CODES) + "\n;;\n",
        "W\t\n" + "\t".join(CODES),
        "> " + DECK.replace("\n", "\n> "),
    ],
)
def test_a_deck_as_people_write_it(text):
    board = read_single_board(text)
    assert (board.deck, board.dealer, format_dotted_deal(board)) == (NEW_DECK, Seat.WEST, DECK_DEAL)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_deck_as_programs_save_it(encoding, line_end):
    text = f"Café\n{DECK}{DECK}#\n".replace("\n", line_end)
    boards, diagnostics = read_boards(text.encode(encoding))
    assert ([format_dotted_deal(board) for board in boards], diagnostics) == ([DECK_DEAL] * 2, [])


def test_a_deck_that_names_no_dealer_is_norths_even_after_one_that_does():
    boards, _ = read_boards(f"{DECK}{SPACED}\nS {SPACED}")
    assert [board.dealer for board in boards] == [Seat.WEST, Seat.NORTH, Seat.SOUTH]


def test_a_deck_that_starts_with_one_card_of_each_suit_is_no_diagram():
    order = [CODES[13 * suit + rank] for rank in range(13) for suit in range(4)]
    assert [card.code for card in read_single_board("\n".join(order)).deck] == order


@settings(max_examples=400)
@given(
    decks,
    st.sampled_from(["{s}{r}", "{r}{s}", "{y}{r}", "{r}{y}", "{y} {r}", "{r} {y}", "{s} {r}", "{n}"]),
    st.sampled_from([" ", ", ", ";", "\t", "-", ""]),
    st.sampled_from([2, 4, 5, 8, 13, 26, 52]),
    st.sampled_from(["", "S\n", "s\n", "South\n", "S ", "South: "]),
    st.sampled_from([str, str.lower]),
)
def test_any_deck_in_any_notation(deck, form, gap, per_line, dealer, case):
    assume(gap or ("{n}" not in form and " " not in form))
    words = [form.format(s=card.suit.letter, y=card.suit.symbol, r=card.rank_label, n=card.number) for card in deck]
    board = read_single_board(
        dealer + case("\n".join(gap.join(words[offset : offset + per_line]) for offset in range(0, 52, per_line)))
    )
    assert (board.deck, board.dealer) == (deck, Seat.SOUTH if dealer else Seat.NORTH)


@pytest.mark.parametrize(
    ("invalid_text", "line", "message"),
    [
        (DECK.replace("H8", "H7"), 5, "deal 2 has the ♥7 twice (cards 20 and 21) and no ♥8"),
        (DECK.replace("CK", ""), 6, "deal 2 has only 51 of its 52 cards and no ♣K"),
        (DECK.replace("CK", "CKSA"), 6, "deal 2 has 53 cards, not 52: it has the ♠A twice (cards 1 and 53)"),
        (DECK.replace("S3", "X3"), 5, 'deal 2 has "X3" as card 3, which is not a card'),
        (DECK.replace("SA", "S1"), 5, 'deal 2 has "S1" as card 1'),
        (DECK.replace("S3", "Sx"), 5, "deal 2 has an x for a small card"),
        (DECK.replace("W", "Q"), 4, 'deal 2 names "Q" as its dealer: use N, E, S or W'),
        (DECK.replace("W", "Wset"), 4, 'deal 2 names "Wset" as its dealer'),
        (DECK.replace("W", "Dealer: Bob"), 4, 'deal 2 names "Bob" as its dealer'),
        (DECK.replace("W\n", "Q "), 4, 'deal 2 has "Q'),
        (" ".join([*NUMBERS[:51], "53"]) + "\n", 4, "numbers run from 1 to 52"),
        (f"Wset {SPACED}\n", 4, '"WS"'),
        ("E\n", 4, "this dealer has no deck after it"),
    ],
)
def test_an_invalid_deck_is_reported_and_the_others_are_read(invalid_text, line, message):
    boards, (diagnostic,) = read_boards(DECK + invalid_text + DECK)
    assert [format_dotted_deal(board) for board in boards] == [DECK_DEAL] * 2
    assert diagnostic.line_number == line
    assert message in diagnostic.message


def test_the_invalid_card_is_located():
    _, (diagnostic,) = read_boards(SPACED.replace("S3", "S2"))
    assert diagnostic.columns == (6, 8)


def test_text_after_the_end_is_a_note():
    _, warning = BoardReader(f"{DECK}#\n\n{DECK}")
    assert (warning.line_number, warning.is_warning) == (6, True)


def test_an_invalid_deck_after_dealer_s_is_not_parsed_as_a_diagram():
    valid_deck = "".join(card.code for card in NEW_DECK)
    invalid_deck = valid_deck.replace("H8", "H1")
    boards, diagnostics = read_boards(
        f"S\n{invalid_deck[:52]}\n{invalid_deck[52:]}\nS\n{valid_deck[:52]}\n{valid_deck[52:]}\n"
    )
    assert [(board.deck, board.dealer.letter) for board in boards] == [(NEW_DECK, "S")]
    assert [(diagnostic.line_number, diagnostic.columns) for diagnostic in diagnostics] == [(2, (40, 42))]
    assert diagnostics[0].message.startswith('deal 1 has "H1" as card 21')
