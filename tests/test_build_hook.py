"""Builds the real wheel, with a local directory as pip's only index."""

import hashlib
import importlib.util
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.samples import OTHER_DEAL, needs_solver
from tools import solver_wheel

PROJECT_ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")


def find_package_directory(name):
    return Path(importlib.util.find_spec(name).origin).parent


@pytest.fixture
def index_directory(tmp_path, monkeypatch):
    directory = tmp_path / "index"
    directory.mkdir()
    for name, value in {"CONFIG_FILE": os.devnull, "NO_INDEX": "1", "FIND_LINKS": str(directory)}.items():
        monkeypatch.setenv(f"PIP_{name}", value)
    return directory


def publish_endplay(index_directory, platform_tag="any"):
    """Pack the installed endplay as a wheel for Python 3.13, and return the wheel's hash."""
    source_directory = find_package_directory("endplay")
    path = index_directory / f"endplay-0.5.12-cp313-none-{platform_tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for file in source_directory.rglob("*"):
            if file.suffix in (".py", ".so", ".dylib"):
                wheel.write(file, file.relative_to(source_directory.parent))
        wheel.writestr("endplay-0.5.12.dist-info/METADATA", "Metadata-Version: 2.1\nName: endplay\nVersion: 0.5.12\n")
        wheel.writestr("endplay-0.5.12.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        wheel.writestr("endplay-0.5.12.dist-info/LICENCE", "endplay's licence")
    return hashlib.sha256(path.read_bytes()).hexdigest()


def install_wheel(tmp_path):
    """Build the wheel, and return a directory that holds its files and ftfy."""
    [wheel_path] = WheelBuilder(str(PROJECT_ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site_directory = tmp_path / "site"
    with zipfile.ZipFile(wheel_path) as wheel:
        wheel.extractall(site_directory)
    for name in ("ftfy", "wcwidth"):
        (site_directory / name).symlink_to(find_package_directory(name))
    return site_directory


def run_tricks_command(site_directory):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", site_directory / "venv"], check=True)
    command = [site_directory / "venv/bin/python", "-E", "-m", "cardtable", "deal", "--tricks"]
    return subprocess.run(command, input=OTHER_DEAL, cwd=site_directory, capture_output=True, text=True)


@needs_solver
def test_the_wheel_carries_a_working_solver_with_its_licences(tmp_path, index_directory, monkeypatch):
    monkeypatch.setattr(solver_wheel, "WHEEL_HASHES", [publish_endplay(index_directory)])
    site_directory = install_wheel(tmp_path)
    assert "Tricks for North: NT 0, S 13, H 0, D 13, C 0" in run_tricks_command(site_directory).stdout
    assert not (site_directory / "endplay").exists()
    assert (site_directory / "cardtable/_vendor/endplay/LICENCE").read_text() == "endplay's licence"
    assert "Apache License" in (site_directory / "cardtable/_vendor/endplay/_dds/LICENCE").read_text()


@needs_solver
def test_a_platform_with_no_endplay_wheel_installs_and_reports_the_missing_solver(tmp_path, index_directory):
    publish_endplay(index_directory, "win_amd64")
    process = run_tricks_command(install_wheel(tmp_path))
    assert "N: S2 S3 S4" in process.stdout
    assert "the solver is not installed" in process.stderr.lower()


@needs_solver
def test_a_wheel_with_another_hash_stops_the_build(tmp_path, index_directory):
    publish_endplay(index_directory)
    with pytest.raises(RuntimeError, match="DO NOT MATCH THE HASHES"):
        install_wheel(tmp_path)
