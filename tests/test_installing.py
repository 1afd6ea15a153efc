import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PySide6.QtCore import QLibraryInfo

from cardtable import __main__ as entry
from cardtable.analysis.solver import process
from cardtable.gui import launch
from tools import desktop_entry
from tools.windows import contents, licences, wine

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("names", [[], ["deal"], ["one.pbn", "two.lin"]])
def test_the_windowed_program_takes_every_argument_for_a_file(monkeypatch, names):
    monkeypatch.setattr(launch, "launch_gui", lambda *paths: [path.name for path in paths])
    monkeypatch.setattr(sys, "argv", ["cardtable-window", *names])
    assert entry.window() == names


def test_the_command_still_rejects_two_files(cardtable):
    assert cardtable("one.pbn", "two.lin").returncode == 2


@pytest.fixture
def site_packages(tmp_path):
    """The folders that pyproject.toml puts in the wheel, each where the wheel installs it."""
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
    target_by_source = {package: package for package in wheel["packages"]} | wheel.get("force-include", {})
    for source, target in target_by_source.items():
        shutil.copytree(ROOT / source, tmp_path / target, ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def test_the_wheel_installs_one_package(site_packages):
    assert [path.name for path in site_packages.iterdir()] == ["cardtable"]


def test_an_installed_copy_finds_its_art(site_packages):
    script = "from cardtable.resources import RESOURCES_DIRECTORY as d; print((d / 'icon.svg').resolve(strict=True))"
    output = subprocess.check_output([sys.executable, "-E", "-S", "-c", script], cwd=site_packages, text=True)
    assert Path(output.strip()).is_relative_to(site_packages.resolve())


def test_a_bundle_starts_the_solver_that_lies_beside_it(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "Card Table.exe"))
    assert process.build_worker_command() == [str(tmp_path / "cardtable-solver.exe")]


def test_lazily_imported_modules_are_bundled():
    lazy_modules = {
        "cardtable.api",
        "cardtable.gui.play.solver_requests",
        "cardtable.cli.stats",
        "cardtable.formats.pbn",
    }
    assert lazy_modules <= set(contents.list_modules(ROOT / "cardtable"))


def test_stub_libraries_are_excluded_from_the_bundle():
    excluded_files = ["icuuc.dll", "icudt78.dll", "mscms.dll", r"PySide6\opengl32sw.dll"]
    included_files = [
        r"PySide6\plugins\imageformats\qsvg.dll",
        r"PySide6\plugins\platforms\qwindows.dll",
        "python315.dll",
    ]
    assert list(filter(contents.should_bundle, excluded_files + included_files)) == included_files


@pytest.mark.parametrize("file", ["qt.nsh", "licences/NOTICES.txt"])
def test_the_installer_names_the_qt_that_it_bundles(tmp_path, file):
    (tmp_path / "licences").mkdir()
    contents.write_notices(tmp_path)
    assert f"uses Qt {QLibraryInfo.version().toString()} " in (tmp_path / file).read_text("utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
def test_the_windows_build_reports_a_missing_python(monkeypatch, tmp_path):
    (tmp_path / "micromamba").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "micromamba").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"no Python 3\.15 for Windows"):
        wine._require_windows_python()


def write_files(directory, files):
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text)


@pytest.fixture
def packages(tmp_path):
    """Two from conda, and two wheels, of which "bare" has no licence."""
    for name in ("libffi", "tk"):
        record = {"name": name, "files": [f"bin/{name}.dll"], "extracted_package_dir": str(tmp_path / name)}
        write_files(
            tmp_path, {f"conda-meta/{name}.json": json.dumps(record), f"{name}/info/licenses/LICENSE": f"of {name}"}
        )
    for name, text in {"helper": "licenses/COPYING", "bare": "README"}.items():
        dist_info = f"{name}-1.dist-info"
        files = {"METADATA": f"Name: {name}", "RECORD": f"{name}.py,,\n{dist_info}/{text},,", text: f"of {name}"}
        write_files(tmp_path / dist_info, files)
        write_files(tmp_path, {f"{name}.py": ""})
    (tmp_path / "out").mkdir()
    return [*licences.iter_conda_packages(tmp_path), *licences.iter_wheels([str(tmp_path)])]


def test_each_bundled_package_brings_its_licence(packages, tmp_path):
    licences.copy_package_licences({tmp_path / "bin/libffi.dll", tmp_path / "helper.py"}, packages, tmp_path / "out")
    copied = {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}
    assert copied == {"libffi.txt": "of libffi", "helper.txt": "of helper"}


def test_a_missing_licence_stops_the_build(packages, tmp_path):
    with pytest.raises(SystemExit, match="The licence of bare was not found"):
        licences.copy_package_licences({tmp_path / "bare.py"}, packages, tmp_path / "out")


def test_a_stub_library_exports_the_imported_functions():
    table = "\tDLL Name: {}\n\tvma:  Hint/Ord Member-Name Bound-To\n\t5f3a10\t  902  {}\n\t5f3a2c\t   17  {}\n\n"
    listing = table.format("icuuc.dll", "ucnv_open", "ucnv_close") + table.format("MPR.dll", "One", "Other")
    assert wine.parse_imported_functions("icuuc.dll", listing) == ["ucnv_open", "ucnv_close"]


def test_a_command_gives_its_output_and_its_status():
    command = [sys.executable, "-c", "print('x' * 100_000, end=''); raise SystemExit(3)"]
    result = subprocess.run([sys.executable, "-m", "tools.windows.running", *command], input=b"", capture_output=True)
    assert (result.returncode, result.stdout) == (3, b"x" * 100_000)


def test_a_launcher_with_an_awkward_path_is_quoted():
    assert desktop_entry.quote_exec_path("/my deals/$5/100%") == r'"/my deals/\\$5/100%%"'


@pytest.mark.skipif(sys.platform != "linux", reason="the entry is for Linux")
def test_the_desktop_entry_is_installed_and_removed(tmp_path):
    command = [sys.executable, "-m", "tools.desktop_entry"]
    run_options = {"cwd": ROOT, "env": {**os.environ, "XDG_DATA_HOME": str(tmp_path)}, "check": True}
    subprocess.run(command, **run_options)
    lines = (tmp_path / "applications/cardtable.desktop").read_text().splitlines()
    assert f'Exec="{Path(sys.executable).parent}/cardtable-window" %F' in lines
    assert sorted(path.suffix for path in tmp_path.rglob("cardtable.*")) == [".desktop", ".svg", ".xml"]
    subprocess.run([*command, "--remove"], **run_options)
    assert list(tmp_path.rglob("cardtable.*")) == []
