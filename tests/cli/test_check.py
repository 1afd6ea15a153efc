import pytest

from tests.checker.student_programs import (
    HAND_TEMPLATE,
    deal_blocks,
    format_bridge_output,
    format_input,
    format_lines,
    generate_decks,
)

DEALS = generate_decks("NW")


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "in").write_text(format_input(DEALS))
    (tmp_path / "right").write_text(format_bridge_output(DEALS))


def test_a_windows_redirect_is_right(shell, tmp_path):
    (tmp_path / "out").write_bytes(format_bridge_output(DEALS).replace("\n", " \r\n").encode("utf-16"))
    result = shell("cardtable check out --input in")
    assert (result.returncode, result.stdout[:21], result.stderr) == (0, "out is right: 2 deals", "")


def test_each_mistake_is_a_line(shell):
    result = shell("head -4 right | cardtable check - --input in")
    assert (result.returncode, result.stdout) == (1, "<stdin>:5: deal 2 is missing\n")


def test_a_shuffled_exercise_needs_no_input(shell, tmp_path):
    (tmp_path / "out").write_text(format_lines(HAND_TEMPLATE, deal_blocks()), "utf-8-sig")
    assert shell("cardtable check out --rules blocks").returncode == 0
    assert shell("cardtable check out --rules five-card").returncode == 1


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("cardtable check right", "need --input"),
        ("cardtable check right --rules blocks --input in", "takes no --input"),
        ("cardtable check gone --input in", "gone cannot be read"),
        ("cardtable check in --input right", "has hands, not the deck"),
        ("sed s/SA/SK/ in > bad; cardtable check right --input bad", "the fault is in the input"),
        ("echo %PDF > out; cardtable check out --input in", "plain text"),
    ],
)
def test_an_uncheckable_answer_is_not_reported_as_wrong(shell, line, reason):
    result = shell(line)
    assert (result.returncode, result.stdout) == (2, "")
    assert reason in result.stderr
