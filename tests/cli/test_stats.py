import json
from argparse import Namespace

import pytest

from cardtable.cli.stats import run_stats
from tests.pseudo_translation import use_pseudo_translation

DEAL = "N:AKQJ.T98.765.432 432.AKQJ.T98.765 765.432.AKQJ.T98 T98.765.432.AKQJ"


def build_pbn_record(deal, room="Open"):
    return f'[Board "1"]\n[Room "{room}"]\n[Deal "{deal}"]\n\n'


def test_json_counts_a_deal_once_and_notes_what_is_left_out(shell, tmp_path):
    (tmp_path / "a.pbn").write_text(
        build_pbn_record(DEAL) + build_pbn_record(DEAL, "Closed") + build_pbn_record("N:A... K... Q... J...")
    )
    result = shell("cardtable stats a.pbn --to json")
    report = json.loads(result.stdout)
    assert report["deals"] == 1
    assert report["points"] == {"N": 10, "E": 10, "S": 10, "W": 10}
    assert report["shapes"] == {"4333": {"seen": 4, "expected": 0.42}}
    assert report["spread"]["N"] is None
    assert "note: left out 1 repeat" in result.stderr
    assert "note: left out 1 ending" in result.stderr
    assert result.returncode == 0


def test_text_from_standard_input_starts_with_the_verdict(shell):
    result = shell("cardtable shuffle -n 8 --seed a --to deck | cardtable stats")
    assert result.stdout.startswith(
        "A fair shuffle would often give a set like this, though 8 deals can show very little."
    )


@pytest.mark.parametrize("source", ["bad.pbn", "missing.pbn", ".", "< /dev/null", "<&-"])
def test_problems_and_status_are_those_of_deal(shell, tmp_path, source):
    (tmp_path / "bad.pbn").write_text(
        build_pbn_record(DEAL.replace("AKQJ.T98.765.432", "AKQ2.T98.765.432")) + build_pbn_record(DEAL)
    )
    stats = shell(f"cardtable stats --to json {source}")
    assert stats.stderr == shell(f"cardtable deal --to pbn {source}").stderr != ""
    assert stats.returncode == 1
    assert json.loads(stats.stdout)["deals"] == int(source == "bad.pbn")


def test_a_usage_error_and_a_closed_output(shell):
    assert shell("cardtable stats --to pdf").returncode == 2
    result = shell(f"echo '{DEAL}' | cardtable stats >&-")
    assert (result.returncode, result.stderr) == (1, "cardtable: standard output is closed\n")


@pytest.mark.parametrize("output_format", ["text", "json"])
def test_the_report_is_never_translated(capfd, tmp_path, output_format):
    (tmp_path / "a.pbn").write_text(build_pbn_record(DEAL))
    with use_pseudo_translation():
        run_stats(Namespace(file=str(tmp_path / "a.pbn"), to=output_format))
    assert "A fair shuffle would" in capfd.readouterr().out
