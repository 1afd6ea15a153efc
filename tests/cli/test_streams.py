import os
from pathlib import Path

import pytest

from cardtable.version import __version__
from tests.samples import DECK, DECK_TEXT, needs_solver

NEEDS_DEV_FULL = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
BROKEN_STDERR_REDIRECTIONS = ["2>&-", "2</dev/null", pytest.param("2>/dev/full", marks=NEEDS_DEV_FULL)]


@pytest.fixture(autouse=True)
def decks(tmp_path):
    (tmp_path / "deck").write_text(DECK)
    (tmp_path / "mixed").write_text(DECK.replace("H8", "H7") + DECK)


@pytest.mark.parametrize("output", ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/5 5>>", "link >>"])
def test_a_stream_that_the_shell_appends_to_keeps_its_content(shell, tmp_path, output):
    result = shell(f"echo before > log; ln -s /dev/stdout link; cardtable deal deck -o {output} log")
    assert (result.returncode, (tmp_path / "log").read_text()) == (0, "before\n" + DECK_TEXT)


@pytest.mark.parametrize("redirection", BROKEN_STDERR_REDIRECTIONS)
@pytest.mark.parametrize(
    ("arguments", "status", "output"),
    [
        ("deal deck --where 'N: 0+ hcp'", 0, DECK_TEXT),
        ("deal mixed", 1, DECK_TEXT),
        ("--version", 0, f"cardtable {__version__}\n"),
        ("--nonsense", 2, ""),
    ],
    ids=["note", "error", "version", "wrong call"],
)
def test_a_broken_stderr_does_not_affect_the_output(shell, redirection, arguments, status, output):
    result = shell(f"cardtable {arguments} {redirection}")
    assert (result.returncode, result.stdout) == (status, output)


@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_file_is_written_whatever_is_closed(shell, tmp_path, closed):
    result = shell(f"cardtable deal deck --where 'N: 0+ hcp' -o out {closed}")
    assert (result.returncode, result.stdout, (tmp_path / "out").read_text()) == (0, "", DECK_TEXT)


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("deal <&-", 1, "<stdin>:1: cannot be read: standard input is closed, so name a file to read\n"),
        ("deal deck >&-", 1, "cardtable: standard output is closed: write to a file with -o\n"),
        ("deal deck -o /dev/stdout >&-", 1, "cardtable: cannot write /dev/stdout: Bad file descriptor\n"),
        ("--version >&-", 0, f"cardtable {__version__}\n"),
        ("--help >&-", 0, "usage: cardtable"),
        ("--help <&- >&- 2>&-", 0, ""),
        ("--nonsense >&-", 2, "usage: cardtable"),
        ("--nonsense <&- >&- 2>&-", 2, ""),
        pytest.param("--help >/dev/full", 1, "cardtable: cannot write the output: No space", marks=NEEDS_DEV_FULL),
    ],
)
def test_a_closed_stream_has_a_status_and_a_message(shell, line, status, message):
    result = shell(f"cardtable {line}")
    assert (result.returncode, result.stderr[: len(message)]) == (status, message)
    assert "Traceback" not in result.stderr


def test_what_a_library_writes_to_a_closed_stream_stays_out_of_the_file(cardtable, tmp_path):
    if os.name != "posix":
        pytest.skip("needs to close descriptors")
    noisy_library = """
import contextlib, os
def fsync(_):
    for descriptor in (1, 2):
        with contextlib.suppress(OSError):
            os.write(descriptor, b"warning")
os.fsync = fsync
"""
    result = cardtable("deal", "deck", "-o", "out", prelude=noisy_library, preexec_fn=lambda: os.closerange(1, 3))
    assert (result.returncode, (tmp_path / "out").read_text()) == (0, DECK_TEXT)


@needs_solver
def test_the_solver_works_with_every_stream_closed(shell, tmp_path):
    assert shell("cardtable deal deck --tricks -o out <&- >&- 2>&-").returncode == 0
    assert "Tricks for North" in (tmp_path / "out").read_text()
