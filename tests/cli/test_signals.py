import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.samples import needs_solver

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and /proc")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def start_endless_shuffle(tmp_path):
    """Start a shuffle that only a signal ends. Its temporary files go to its own directory."""
    processes = []

    def start_process(*arguments, ignored=()):
        def set_signals():
            for signal_number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
                signal.signal(signal_number, signal.SIG_IGN if signal_number in ignored else signal.SIG_DFL)

        process = subprocess.Popen(
            [sys.executable, "-m", "cardtable", "shuffle", "-n", "999999999", "--seed", "1", *arguments],
            cwd=tmp_path,
            env={**os.environ, "TMPDIR": str(tmp_path)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            preexec_fn=set_signals,
        )
        processes.append(process)
        return process

    yield start_process
    for process in processes:
        process.kill()
        process.communicate()


@pytest.mark.parametrize("name", ["a.pbn", "a.pdf", "a.png"])
@pytest.mark.parametrize(("signal_name", "status"), [("SIGHUP", 129), ("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_leaves_the_old_file_and_no_temp_file(start_endless_shuffle, tmp_path, name, signal_name, status):
    existing_file = tmp_path / name
    existing_file.write_text("old")
    process = start_endless_shuffle("-o", name)
    wait_until(lambda: list(tmp_path.glob(".*.part")))
    process.send_signal(getattr(signal, signal_name))
    assert (process.wait(60), process.stderr.read()) == (status, b"")
    assert (list(tmp_path.iterdir()), existing_file.read_text()) == ([existing_file], "old")


def test_a_signal_waits_until_qt_has_finished_a_page(cardtable, tmp_path):
    signal_in_mid_page = """
import signal
from cardtable.render.printing import pages
def paint_page(*_, **__):
    signal.raise_signal(signal.SIGTERM)
    print("whole page")
pages.paint_page = paint_page
"""
    result = cardtable("shuffle", "-n", 40, "--seed", 1, "-o", "a.pdf", prelude=signal_in_mid_page)
    assert (result.returncode, result.stdout, result.stderr, list(tmp_path.iterdir())) == (143, "whole page\n", "", [])


def test_a_hang_up_stays_ignored_under_nohup(start_endless_shuffle, tmp_path):
    process = start_endless_shuffle("-o", "a.pbn", ignored=[signal.SIGHUP])
    wait_until(lambda: list(tmp_path.glob(".*.part")))
    process.send_signal(signal.SIGHUP)
    process.terminate()
    assert process.wait(60) == 143


def test_a_second_signal_does_not_interrupt_cleanup(cardtable, tmp_path):
    log_out = """
import os, pathlib, signal
signal.signal(signal.SIGHUP, signal.SIG_DFL)
unlink = pathlib.Path.unlink
os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)
pathlib.Path.unlink = lambda path, **how: (signal.raise_signal(signal.SIGHUP), unlink(path, **how))
"""
    result = cardtable("shuffle", "-o", "a.pbn", prelude=log_out)
    assert (result.returncode, list(tmp_path.iterdir())) == (143, [])


@pytest.mark.parametrize("arguments", [[], ["-o", "/dev/stdout"]])
def test_a_stalled_reader_does_not_block_termination(start_endless_shuffle, arguments):
    process = start_endless_shuffle(*arguments)
    process.stdout.read(1)
    wait_until(lambda: Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[0] == "S")
    process.terminate()
    assert process.wait(20) == 143


@needs_solver
def test_the_solver_ends_with_the_command(start_endless_shuffle, tmp_path):
    process = start_endless_shuffle("--tricks", "-o", "a.pbn")
    wait_until(lambda: list(tmp_path.glob(".*.part")))
    (child,) = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    process.terminate()
    assert (process.wait(60), Path("/proc", child).exists(), list(tmp_path.iterdir())) == (143, False, [])


def test_ctrl_c_while_the_command_loads_is_as_quiet_as_later(cardtable):
    during_an_import = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, details):
    if event == "import" and details[0] == "cardtable.model.board":
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
"""
    result = cardtable("shuffle", prelude=during_an_import)
    assert (result.returncode, result.stdout, result.stderr) == (130, "", "")
