import re

import pytest
from pypdf import PdfReader

from cardtable.cli.arguments import parse_arguments
from tests.lesson_boards import build_commented_board
from tests.samples import build_pbn_game, export_to_bytes

DEAL_COMMAND = "echo 'N:AK... QJ... 98... 76...' | cardtable deal"


def test_a_pdf_has_only_those_seats(shell, tmp_path):
    result = shell(f"{DEAL_COMMAND} --seats sn --no-points --tricks -o out.pdf")
    assert (result.returncode, result.stderr) == (
        0,
        "cardtable: note: a handout for some seats has no place for --tricks\n",
    )
    text = PdfReader(tmp_path / "out.pdf").pages[0].extract_text()
    assert [fragment for fragment in ("AK", "QJ", "98", "76", "HCP") if fragment in text] == ["AK", "98"]


def test_shuffle_draws_a_picture_of_some_seats(shell):
    result = shell("for s in N NESW; do cardtable shuffle --seed 1 --seats $s -o $s.png; done; cmp -s N.png NESW.png")
    assert (result.returncode, result.stderr) == (1, "")


def test_pbn_has_only_the_chosen_seats(shell):
    result = shell(f"{DEAL_COMMAND} --seats N --no-points --to pbn")
    assert '[Deal "N:AK... - - -"]' in result.stdout
    assert result.stderr == "cardtable: note: pbn has no place for --no-points\n"


def test_a_shuffled_handout_has_no_deck(shell):
    result = shell("cardtable shuffle --ordered --dealer W --seats S --show-deck")
    assert result.stdout == "S: C4 C8 CQ D5 D9 DK DA S3 S7 SJ H2 H6 HT\nW: ?\nN: ?\nE: ?\n"


@pytest.mark.parametrize("output", [["--to", "deck"], ["--to", "dup"], ["-o", "out.bri"]])
@pytest.mark.parametrize("seats", ["S", "shown"])
def test_a_format_without_unknown_hands_rejects_seats(output, seats, capsys):
    with pytest.raises(SystemExit, match="2"):
        parse_arguments(["shuffle", "--seats", seats, *output])
    assert "holds all four hands, so it takes no --seats" in capsys.readouterr().err


@pytest.mark.parametrize("value", ["", "NX", "NN", "west", "N,S"])
def test_an_invalid_value_is_a_usage_error(value, capsys):
    with pytest.raises(SystemExit, match="2"):
        parse_arguments(["shuffle", "--seats", value])
    assert f"{value!r} is not a list of seats" in capsys.readouterr().err


def test_each_board_keeps_its_own_hidden_hands_off_the_page(shell, tmp_path):
    tricks = '[DoubleDummyTricks "45654456548777887778"]\n'
    boards = [
        build_pbn_game(1, "N:AK... QJ... 98... 76...", f'[Hidden "EW"]\n{tricks}[OptimumScore "NS 110"]\n'),
        build_pbn_game(2, extra_tags=f'{tricks}[OptimumScore "NS 120"]\n'),
        build_pbn_game(3, "N:..AJ. ..KQ. ..96. ..87.", f'[Hidden "NEW"]\n{tricks}[OptimumScore "NS 130"]\n'),
    ]
    (tmp_path / "in.pbn").write_text("".join(boards))
    result = shell("cardtable deal in.pbn --seats Shown --tricks --no-points --per-page 1 -o out.pdf")
    assert (result.returncode, result.stderr) == (0, "")
    pages = [page.extract_text() for page in PdfReader(tmp_path / "out.pdf").pages]
    holdings = r"\b(?:[AKQJ6-9]{2}|AK4|AK2|876|864)\b"
    assert [re.findall(holdings, page) for page in pages] == [["AK", "98"], ["AK4", "AK2", "876", "864"], ["96"]]
    assert ["Par" in page for page in pages] == [False, True, False]


def test_a_picture_of_the_shown_hands_is_the_picture_for_those_seats(shell, tmp_path):
    (tmp_path / "in.pbn").write_text(build_pbn_game(1, extra_tags='[Hidden "EW"]\n'))
    for seats in ("shown", "NS"):
        shell(f"cardtable deal in.pbn --seats {seats} -o {seats}.png")
    assert (tmp_path / "shown.png").read_bytes() == (tmp_path / "NS.png").read_bytes()


def test_a_picture_stops_at_the_question(qapp):
    one, other = (
        build_commented_board({3: "Question: And now?"}, cards_played, note=note, hidden=frozenset())
        for cards_played, note in ((52, "One answer."), (0, "Another answer."))
    )
    assert export_to_bytes([one], "png") == export_to_bytes([other], "png")


def test_a_note_says_when_no_board_hides_a_hand(shell):
    result = shell(f"{DEAL_COMMAND} --seats shown -o out.pdf")
    assert result.stderr == "cardtable: note: no board hides a hand, so every hand is written\n"
