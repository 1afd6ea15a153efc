from functools import reduce
from operator import xor

import pytest

from cardtable.export import TARGETS
from cardtable.formats.options import ExportError
from cardtable.model.rules import FIVE_CARD
from cardtable.model.seats import Seat, Vulnerability
from tests.samples import DEAL, DECK, OTHER_DEAL, export_to_bytes, format_dotted_deal, read_boards, read_single_board

DIGITS = "".join(f"{number:02}" for number in range(1, 40)).encode()
LETTERS = b"\6%b\3\4\5\6\3%b\4\5\6\3\4%b\5\6\3\4\5%b" % ((b"AKQJT98765432",) * 4)
BRI = DIGITS + b" " * 32 + b"\0" * 18
DGE = LETTERS + b"\0" * 60


def build_dlm(first_number, last_number, corrupt_number=0):
    letters = "a" * 6 + "b" + "f" * 6 + "k" * 6 + "l" + "p" * 6
    lines = [
        f"Board {number:02}={letters}{reduce(xor, letters.encode(), number) + (number == corrupt_number):03}"
        for number in range(1, 100)
    ]
    return "\r\n".join(["[Document]", f"From board={first_number}", f"To board={last_number}", *lines]).encode()


@pytest.mark.parametrize(
    "data",
    [
        BRI * 39,
        DGE * 39,
        (DIGITS + LETTERS + b"\0" * 10) * 32,
        (DIGITS + b" " * 68 + b"YN1  1 32 ") * 32,
        BRI * 2 + b"\x1a",
        build_dlm(1, 2),
    ],
    ids=["bri", "dge", "dup", "blind dup", "end-of-file mark", "dlm"],
)
def test_machine_files_of_the_same_size_are_distinguished(data):
    boards, diagnostics = read_boards(data)
    assert (diagnostics, {format_dotted_deal(board) for board in boards}) == ([], {OTHER_DEAL})
    assert (boards[1].number, boards[1].dealer, boards[1].vulnerable) == (2, Seat.EAST, Vulnerability.NS)


def test_dlm_filler_is_not_read_and_a_bad_checksum_is_named():
    boards, (diagnostic,) = read_boards(build_dlm(3, 5, corrupt_number=4))
    assert [board.number for board in boards] == [3, 5]
    assert (diagnostic.line_number, "checksum" in diagnostic.message) == (7, True)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (BRI + BRI[:50], "cut off"),
        (BRI + b"99" + BRI[2:], '"99"'),
        (DIGITS + LETTERS + b"\0" * 10 + DIGITS + LETTERS[17:] + LETTERS[:17], "the two differ"),
    ],
    ids=range(3),
)
def test_a_damaged_record_is_named(data, message):
    boards, (diagnostic,) = read_boards(data)
    assert (len(boards), diagnostic.line_number, message in diagnostic.message) == (1, 2, True)


def test_the_bytes_that_we_write():
    board = read_single_board(OTHER_DEAL)
    assert export_to_bytes([board], "bri") == BRI
    assert export_to_bytes([board] * 2, "dup") == (DIGITS + LETTERS + b"YN1  0 02 ") * 2


@pytest.mark.parametrize("target", ["bri", "dup"])
def test_what_a_machine_cannot_deal_is_rejected(target):
    with pytest.raises(ExportError, match="four hands of 13"):
        export_to_bytes([read_single_board(DECK)], target, rules=FIVE_CARD)


def test_numbers_that_a_machine_would_change_get_a_note():
    warnings = []
    export_to_bytes([read_single_board(f"Board 5\n{DEAL}")], "bri", warnings)
    assert "do not follow the board's position" in warnings[0]


def build_numbered_boards(numbers):
    board = read_single_board(OTHER_DEAL)
    return [board._replace(number=number) for number in numbers]


@pytest.mark.parametrize(
    ("control", "first_number"),
    [
        (b"YN17 0 02 ", 17),
        (b"NN9  1 10 ", 9),
        (b"YN1011 102", 101),
        (b"YN0  0 02 ", 1),
        (b"YN1 71 2  ", 1),
        (b" " * 10, 1),
    ],
)
@pytest.mark.parametrize("letters", [LETTERS, b" " * 68], ids=["plain", "blind"])
def test_a_dup_names_its_first_board(letters, control, first_number):
    boards, diagnostics = read_boards((DIGITS + letters + control) * 2)
    assert (diagnostics, [board.number for board in boards]) == ([], [first_number, first_number + 1])


def test_a_later_start_gives_the_dealer_and_names_a_bad_record_by_its_board():
    record = DIGITS + LETTERS + b"YN7  0 02 "
    (board,), (diagnostic,) = read_boards(record + b"99" + record[2:])
    assert (board.dealer, board.vulnerable) == (Seat.SOUTH, Vulnerability.ALL)
    assert (diagnostic.line_number, diagnostic.message[:8]) == (2, "board 8 ")


@pytest.mark.parametrize(
    ("numbers", "control"),
    [([17, 18, 19], b"YN17 0 03 "), (range(101, 221), b"YN1010 120"), ([1000], b"YN1  0 01 "), ([None], b"YN1  0 01 ")],
)
def test_a_dup_is_written_from_its_first_board(numbers, control):
    assert export_to_bytes(build_numbered_boards(numbers), "dup") == (DIGITS + LETTERS + control) * len(numbers)


@pytest.mark.parametrize(
    ("numbers", "expected_formats"),
    [
        ([], []),
        ([1, 2, 3], []),
        ([None, 2, None], []),
        ([13, 14], ["bri"]),
        ([13, 15], ["dup", "bri"]),
        ([2, 1], ["dup", "bri"]),
        ([None, 1], ["dup", "bri"]),
        ([1000], ["dup", "bri"]),
    ],
)
def test_which_numbers_a_machine_would_change(numbers, expected_formats):
    assert [
        name for name in ("dup", "bri") if TARGETS[name].needs_renumbering(build_numbered_boards(numbers))
    ] == expected_formats
