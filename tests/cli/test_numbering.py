import json

import pytest

from cardtable.export import TARGETS
from tests.samples import build_pbn_game


def test_the_formats_that_number_by_position():
    assert [name for name, target in TARGETS.items() if target.is_numbered_by_position] == ["dup", "bri"]


@pytest.mark.parametrize("name", ["DUP", "BRI"])
def test_misnumbered_boards_are_written_with_a_note(cardtable, name):
    result = cardtable("deal", "-o", f"a.{name}", stdin=build_pbn_game(1) + build_pbn_game(7) + build_pbn_game(2))
    assert result.returncode == 0
    assert result.stderr.splitlines()[-1] == (
        f"cardtable: note: {name} numbers boards by position (board 7 becomes board 2), "
        "so these boards will disagree with their printed hand records"
    )
    written_deals = json.loads(cardtable("deal", f"a.{name}", "--to", "json").stdout)
    assert [deal["board"] for deal in written_deals] == [1, 2, 3]


@pytest.mark.parametrize(
    ("tags", "difference"),
    [
        ('[Dealer "S"]', "South deals board 2, but East deals a real board 2"),
        ('[Vulnerable "All"]', "board 2 is All vul, but a real board 2 is NS vul"),
    ],
)
def test_a_note_names_the_first_board_that_is_unlike_its_real_one(cardtable, tags, difference):
    result = cardtable("deal", "-o", "a.dup", stdin=build_pbn_game(1) + build_pbn_game(2, extra_tags=f"{tags}\n"))
    assert result.returncode == 0
    assert result.stderr.splitlines()[-1] == (
        f"cardtable: note: {difference}: File > Export offers to turn the boards to match their numbers"
    )


@pytest.mark.parametrize(("output", "numbers"), [("a.dup", [1, 2]), ("a.dup", [13, 14]), ("a.pbn", [2, 1])])
def test_boards_that_keep_their_numbers_get_no_such_note(cardtable, output, numbers):
    result = cardtable("deal", "-o", output, stdin="".join(map(build_pbn_game, numbers)))
    assert (result.returncode, "hand records" in result.stderr) == (0, False)
    assert "real board" not in result.stderr
