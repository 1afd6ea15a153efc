"""Errors that Windows reports differently. Other platforms simulate them."""

import errno
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from cardtable import atomic_file
from cardtable.analysis.solver.process import SolverProcess

FILE_IN_USE_MESSAGE = "Another program has it open. Close it there and try again"


@pytest.fixture
def simulated_windows(monkeypatch):
    monkeypatch.setattr(atomic_file, "_IS_WINDOWS", True)


@pytest.mark.parametrize(("name", "expected_type"), [(None, BrokenPipeError), ("what?.pbn", OSError)])
def test_a_closed_pipe_is_distinguished_from_an_invalid_name(simulated_windows, name, expected_type):
    with pytest.raises(OSError) as exc_info, atomic_file.translate_closed_pipe_error():
        raise OSError(errno.EINVAL, "Invalid argument", name)
    assert exc_info.type is expected_type


@pytest.mark.parametrize("arguments", [["shuffle", "-n", "5000", "--seed", "1"], ["--help"]])
def test_a_reader_may_close_the_pipe_early(arguments):
    command = [sys.executable, "-m", "cardtable", *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_a_file_in_use_is_not_modified(simulated_windows, monkeypatch, tmp_path):
    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", Mock(side_effect=PermissionError(errno.EACCES, "Access is denied")))
    path = tmp_path / "club.pbn"
    path.write_bytes(b"old")
    with path.open("rb") as open_file:
        with pytest.raises(PermissionError, match=FILE_IN_USE_MESSAGE):
            list(atomic_file.save_file(path, [b"new"]))
        assert open_file.read() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_directory_is_not_reported_as_in_use(simulated_windows, tmp_path):
    assert atomic_file.describe_read_error(PermissionError(errno.EACCES, "Denied", str(tmp_path))) == "Denied"
    assert atomic_file.describe_read_error(PermissionError(errno.EACCES, "Denied", __file__)).startswith(
        "Another program"
    )


def test_the_solver_closes_though_its_directory_is_in_use(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    solver = SolverProcess(thread_count=1)
    with monkeypatch.context() as patch:
        patch.setattr(os, "rmdir", Mock(side_effect=OSError(errno.EBUSY, "Sharing violation")))
        solver.close()
    assert solver.child.poll() is not None
