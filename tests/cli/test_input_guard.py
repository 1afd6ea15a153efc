import pytest

from tests.lesson_boards import build_commented_board
from tests.samples import DECK, DECK_TEXT, build_pbn_game, export_to_bytes, read_single_board

INVALID_PBN = build_pbn_game(1) + build_pbn_game(2, "N:x")
PBN_WITH_SKIPPED_RECORD = build_pbn_game(1) + '[Event "Next week"]\n[Board "2"]\n'
NO_SEATS = "Player 1: AS\nPlayer 2: KS\nPlayer 3: QS\nPlayer 4: JS\n"


@pytest.mark.parametrize(
    "line",
    [
        "cardtable deal a.pbn -o a.pbn",
        "cardtable deal -o a.pbn < a.pbn",
        "cardtable deal /dev/stdin -o a.pbn < a.pbn",
        "cat a.pbn | cardtable deal -o a.pbn",
        "ln a.pbn b.pbn; cardtable deal b.pbn -o a.pbn",
        "ln -s a.pbn b.pbn; cardtable deal b.pbn -o a.pbn",
        "ln -s ../a.pbn in/a.pbn; cd in; cardtable deal ../a.pbn -o a.pbn",
        "cardtable deal a.pbn -o a.pbn --to png",
    ],
)
@pytest.mark.parametrize(
    ("source", "loss_text"),
    [(INVALID_PBN, "its bad deals"), (PBN_WITH_SKIPPED_RECORD, "what was passed over")],
    ids="bp",
)
def test_an_input_is_not_replaced_if_data_would_be_lost(shell, tmp_path, line, source, loss_text):
    (tmp_path / "in").mkdir()
    (tmp_path / "a.pbn").write_text(source)
    result = shell(line)
    assert (result.returncode, (tmp_path / "a.pbn").read_text(), list(tmp_path.glob(".*"))) == (1, source, [])
    assert result.stderr.endswith(f"a.pbn is left as it was, since {loss_text} would be lost: write to another file\n")


@pytest.mark.parametrize(
    "line",
    [
        "cp a.pbn b.pbn; cardtable deal b.pbn -o a.pbn",
        "cp a.pbn b.pbn; cardtable deal -o a.pbn < b.pbn",
        "sed s/Next/Last/ a.pbn | cardtable deal -o a.pbn",
    ],
)
def test_a_file_that_only_resembles_the_input_is_replaced(shell, tmp_path, line):
    (tmp_path / "a.pbn").write_text(PBN_WITH_SKIPPED_RECORD)
    assert shell(line).returncode == 0
    assert (tmp_path / "a.pbn").read_text().startswith("% PBN")


@pytest.mark.parametrize(("source", "warning_count"), [(DECK, 0), (NO_SEATS, 1)], ids=["clean", "harmless note"])
def test_an_input_that_loses_nothing_is_replaced(cardtable, tmp_path, source, warning_count):
    (tmp_path / "a").write_text(source)
    result = cardtable("deal", "a", "-o", "a", "--to", "json", "--show-deck")
    assert (result.returncode, result.stderr.count("a:1: note:")) == (0, warning_count)
    assert (tmp_path / "a").read_text().startswith('[\n{"board"')


LESSON = build_commented_board({3: "Question: And now?", 4: "Answer: A minimum."}, hidden=frozenset())
LESSON_PBN = export_to_bytes([LESSON], "pbn")


@pytest.mark.parametrize(
    ("source", "flags", "reason"),
    [
        (build_pbn_game(1).encode(), "--to html", "HTML cannot be read back"),
        (build_pbn_game(1).encode(), "--to pdf", "PDF cannot be read back"),
        (build_pbn_game(7).encode(), "--to text", "board numbers"),
        (build_pbn_game(7).encode(), "--to bri", "board numbers"),
        (build_pbn_game(1).encode(), "--to pbn --seats S", "some hands"),
        (build_pbn_game(1, extra_tags='[Event "Pairs"]\n').encode(), "--to json --game", "other tags"),
        (b"%Club night\n" + build_pbn_game(1).encode(), "--to json", "the lines of its header"),
        (DECK.encode(), "--to json", "the order of the deck"),
        (LESSON_PBN, "--to diagram --game", "auctions"),
        (LESSON_PBN, "--to pbn --seats shown", "what a handout withholds"),
        (LESSON_PBN, "--to pbn --dealer E", "--dealer dropped"),
        (export_to_bytes([LESSON], "json", game=True), "--to json", "auctions"),
        (export_to_bytes([LESSON], "diagram", game=True), "--to diagram --game", "the lines that start with ::"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_lossy_output_does_not_replace_its_input(cardtable, tmp_path, source, flags, reason):
    (tmp_path / "a").write_bytes(source)
    result = cardtable("deal", "a", "-o", "a", *flags.split())
    assert result.returncode == 1
    assert reason in result.stderr.splitlines()[-1]
    assert (tmp_path / "a").read_bytes() == source


@pytest.mark.parametrize("target", ["pbn", "lin", "json"])
def test_a_lossless_output_replaces_its_input(cardtable, tmp_path, target):
    (tmp_path / "a").write_text(build_pbn_game(7))
    result = cardtable("deal", "a", "-o", "a", "--bid", "--to", target)
    assert result.returncode == 0
    assert read_single_board((tmp_path / "a").read_bytes()).game.auction.is_over


def test_a_solver_failure_keeps_the_output_file(cardtable, tmp_path):
    prelude = (
        "from cardtable.analysis.solver import Solver, SolverCrashedError\n"
        "def fail_to_solve(*arguments): raise SolverCrashedError\n"
        "Solver.solve = fail_to_solve"
    )
    (tmp_path / "out.pbn").write_text("old")
    result = cardtable("shuffle", "--tricks", "-o", "out.pbn", prelude=prelude)
    assert result.returncode == 1
    assert (tmp_path / "out.pbn").read_text() == "old"


def test_a_bad_deal_does_not_stop_the_good_ones_from_replacing_another_file(cardtable, tmp_path):
    (tmp_path / "out.pbn").write_text("old")
    assert cardtable("deal", "-o", "out.pbn", stdin=INVALID_PBN).returncode == 1
    assert "[Deal " in (tmp_path / "out.pbn").read_text()


@pytest.mark.parametrize("is_empty_file", [False, True])
def test_the_good_deals_go_to_a_new_or_empty_file(cardtable, tmp_path, is_empty_file):
    if is_empty_file:
        (tmp_path / "out.pbn").touch()
    assert cardtable("deal", "-o", "out.pbn", stdin=INVALID_PBN).returncode == 1
    assert read_single_board((tmp_path / "out.pbn").read_bytes()).number == 1


def test_adding_to_the_input_loses_nothing(shell, tmp_path):
    source = DECK + "#\nmore\n"
    (tmp_path / "a").write_text(source)
    assert shell("cardtable deal a -o /dev/stdout >> a").returncode == 0
    assert (tmp_path / "a").read_text() == source + DECK_TEXT
