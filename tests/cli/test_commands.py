import json
import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from tests.samples import DEAL, DECK, DECK_TEXT, OTHER_DEAL, PLAYED_PBN, build_pbn_game, needs_solver

NO_SOLVER = "import sys; sys.modules['endplay'] = None"
NO_SCREEN = {"QT_QPA_PLATFORM": "", "DISPLAY": "", "WAYLAND_DISPLAY": ""}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="is about Linux")


def test_the_first_exercise(cardtable):
    result = cardtable("deal", stdin=DECK * 2 + "#\n")
    assert (result.returncode, result.stdout, result.stderr) == (0, DECK_TEXT * 2, "")


def test_the_second_exercise_prints_symbols_under_any_locale(cardtable):
    env = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    lines = cardtable("shuffle", "--ordered", "-n", 2, "--rules", "blocks", "--best", env=env).stdout.splitlines()
    assert lines[1] == "Player 2: ♥A ♥2 ♥3 ♥4 ♥5 ♥6 ♥7 ♥8 ♥9 ♥10 ♥J ♥Q ♥K"
    assert (lines[4], lines[8], len(lines)) == ("Player 1's best card: ♠K", "", 17)


def test_the_third_exercise(cardtable):
    lines = cardtable(
        "shuffle", "--ordered", "--rules", "five-card", "--show-deck", "--unsorted", "--best"
    ).stdout.splitlines()
    assert lines[0].startswith("Deck: AS 2S 3S")
    assert (lines[1], lines[5]) == ("Player 1: AS 5S 9S KS 4H", "Player 1's best card: KS")


def test_aces_and_dealer_can_be_overridden(cardtable):
    (deal,) = json.loads(cardtable("deal", "--aces", "low", "--dealer", "n", "--to", "json", stdin=DECK).stdout)
    assert (deal["dealer"], deal["best"]["E"], deal["board"], deal["vulnerable"]) == ("N", "SK", None, None)


def test_a_new_dealer_keeps_given_hands_and_drops_the_auction_with_a_note(cardtable):
    result = cardtable("deal", "--dealer", "W", "--to", "pbn", stdin=PLAYED_PBN)
    assert (result.returncode, "Auction" in result.stdout, '"W:532.7654' in result.stdout) == (0, False, True)
    assert "dropped the auction and play" in result.stderr


def test_a_shuffle_names_its_seed_and_follows_the_cycle(cardtable):
    first = cardtable("shuffle", "-n", 3, "--to", "json")
    assert cardtable("shuffle", "-n", 3, "--to", "json", "--seed", first.stderr.split()[-1]).stdout == first.stdout
    actual_values = [(deal["board"], deal["dealer"], deal["vulnerable"]) for deal in json.loads(first.stdout)]
    assert actual_values == [(1, "N", "None"), (2, "E", "NS"), (3, "S", "EW")]


def test_where_makes_deals_and_keeps_them(cardtable):
    shuffle_result = cardtable("shuffle", "-n", 5, "--where", "N: 25+ hcp", "--to", "pbn")
    assert "1 deal in" in shuffle_result.stderr
    filter_result = cardtable("deal", "--where", "N: 25+ hcp", stdin=shuffle_result.stdout + "\n" + build_pbn_game(6))
    assert (filter_result.returncode, len(filter_result.stdout.splitlines()), "5 of 6" in filter_result.stderr) == (
        0,
        20,
        True,
    )


def test_good_deals_are_written_when_others_are_bad(cardtable, tmp_path):
    (tmp_path / "club.txt").write_text(DECK + DECK.replace("H8", "H7"))
    result = cardtable("deal", "club.txt")
    assert (result.returncode, result.stdout) == (1, DECK_TEXT)
    assert result.stderr == "club.txt:5: deal 2 has the ♥7 twice (cards 20 and 21) and no ♥8\n"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["deal", "gone.pbn"], 1, "gone.pbn:1: cannot be read"),
        (["deal", "."], 1, "cannot be read"),
        (["shuffle", "--where", "N: 38+ hcp"], 1, "impossible"),
        (["shuffle", "--rules", "five-card", "--to", "dup"], 1, "four hands of 13"),
        (["shuffle", "-o", "no/folder.txt"], 1, "cannot write"),
        (["shuffle", "--where", "N: 5 harts"], 2, "     ^^^^^^^"),
        (["shuffle", "-n", "0"], 2, "whole number"),
        (["shuffle", "-o", "a.doc"], 2, "--to"),
        (["shuffle", "--ordered", "--seed", "1"], 2, "--ordered"),
        (["deal", "--dealer", "X"], 2, "N, E, S or W"),
        (["--nonsense"], 2, "usage"),
    ],
)
def test_a_failure_has_a_status_and_a_message(cardtable, arguments, status, message):
    result = cardtable(*arguments)
    assert (result.returncode, result.stdout, message in result.stderr, "Traceback" in result.stderr) == (
        status,
        "",
        True,
        False,
    )


def test_the_extension_picks_the_format(cardtable, tmp_path):
    cardtable("deal", "-o", "a.LIN", stdin=DEAL)
    assert (tmp_path / "a.LIN").read_text().startswith("qx|o1|pn|")


@pytest.mark.parametrize("source", ["nothing here", build_pbn_game(1) + build_pbn_game(2, "N:x")])
def test_a_file_is_not_overwritten_if_data_would_be_lost(cardtable, tmp_path, source):
    (tmp_path / "a.pbn").write_text(source)
    assert cardtable("deal", "a.pbn", "-o", "a.pbn").returncode == 1
    assert (tmp_path / "a.pbn").read_text() == source


@pytest.mark.parametrize("target", ["text", "pbn", "json"])
def test_a_closed_pipe_ends_an_endless_shuffle_quietly(target):
    command = [sys.executable, "-m", "cardtable", "shuffle", "-n", "999999999", "--seed", "1", "--to", target]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


@linux_only
def test_a_full_disk_is_reported(cardtable):
    result = cardtable("shuffle", "--ordered", "-o", "/dev/full")
    assert (result.returncode, result.stderr) == (1, f"cardtable: cannot write /dev/full: {os.strerror(28)}\n")


@pytest.mark.parametrize("arguments", [["deal"], ["shuffle", "--where", "N: balanced"], ["--help"], ["--version"]])
def test_commands_need_no_qt(cardtable, arguments):
    result = cardtable(*arguments, stdin=DECK, prelude="import sys; sys.modules['PySide6'] = None")
    assert (result.returncode, bool(result.stdout)) == (0, True)


@linux_only
@pytest.mark.parametrize(
    ("env", "prelude", "advice"),
    [
        (NO_SCREEN, "", "no display"),
        ({"QT_QPA_PLATFORM": "absent"}, "", "apt-get install"),
        ({}, "import sys; sys.modules['PySide6.QtWidgets'] = None", "libxcb-cursor0"),
    ],
)
def test_a_window_that_cannot_open_says_what_to_do(cardtable, env, prelude, advice):
    result = cardtable(env=env, prelude=prelude)
    assert (result.returncode, advice in result.stderr, "Traceback" in result.stderr) == (1, True, False)


@pytest.mark.parametrize(
    ("extra_arguments", "pages", "width"), [([], 2, 595), (["--per-page", 6, "--paper", "letter"], 6, 612)]
)
def test_hand_records_are_real_text_and_need_no_screen(cardtable, tmp_path, extra_arguments, pages, width):
    source = "".join(build_pbn_game(number) for number in range(1, 37))
    assert (
        cardtable(
            "deal", "-o", "a.pdf", "--title", "<b>Pairs", *extra_arguments, stdin=source, env=NO_SCREEN
        ).returncode
        == 0
    )
    pdf = PdfReader(tmp_path / "a.pdf")
    assert (len(pdf.pages), round(pdf.pages[0].mediabox.width)) == (pages, width)
    text = "".join(pdf.pages[-1].extract_text().split())
    assert all(words in text for words in ("<b>Pairs", "Board36", "DealerWest", "Allvul", "QJ109", "♠"))


def test_a_picture_needs_no_screen(cardtable, tmp_path):
    result = cardtable("deal", "-o", "a.png", stdin=DECK * 2, env=NO_SCREEN)
    assert (result.returncode, "every board but the first" in result.stderr) == (0, True)
    assert (tmp_path / "a.png").read_bytes()[:24].endswith((1920).to_bytes(4) + (1080).to_bytes(4))


@needs_solver
def test_tricks_are_added_where_a_deal_can_be_solved(cardtable):
    result = cardtable("deal", "--tricks", "--to", "json", stdin=f"{OTHER_DEAL}\nN:A... K... Q... J...")
    full, ending = json.loads(result.stdout)
    assert (full["tricks"]["E"], ending["tricks"]) == ({"NT": 0, "S": 0, "H": 13, "D": 0, "C": 13}, None)
    assert (result.returncode, "deal 2 has no trick table" in result.stderr) == (0, True)


def test_without_the_solver_a_files_own_table_is_used_and_otherwise_it_says_how_to_get_it(cardtable):
    stored_table_result = cardtable("deal", "--tricks", stdin=PLAYED_PBN, prelude=NO_SOLVER)
    assert (
        stored_table_result.returncode,
        "Tricks for North: NT 4, S 5, H 6, D 5, C 4" in stored_table_result.stdout,
    ) == (0, True)
    no_table_result = cardtable("deal", "--tricks", stdin=DECK, prelude=NO_SOLVER)
    assert (
        no_table_result.returncode,
        no_table_result.stdout,
        "install Card Table again" in no_table_result.stderr,
    ) == (1, DECK_TEXT, True)


@pytest.mark.parametrize("command", ["shuffle --seed 1", "shuffle --seed 1 | cardtable deal -"])
def test_a_range_that_looks_like_two_suits_has_a_note(shell, command):
    assert 'in two suits, write "44xx"' in shell(f'cardtable {command} --where "N: 4-4 any suit"').stderr
