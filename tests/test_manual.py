"""The manual's examples, run as they are printed."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import cardtable
from cardtable.analysis.conditions import parse_conditions
from cardtable.export import TARGETS

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if "```console" in text])
def test_commands(name, tmp_path):
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for block in re.findall(r"```console\n(.*?)```", PAGES[name], re.DOTALL):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, output = example.partition("\n")
            result = subprocess.run(command, shell=True, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
            assert result.stdout == output
            assert output or result.returncode == 0


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if "```pycon" in text])
def test_python(name):
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(PAGES[name], {}, name, name, 0))
    assert (result.failed, result.attempted > 0) == (0, True)


def test_every_example_condition_parses():
    examples = re.findall(r"\| `([NESW]+: .*)` \|", PAGES["conditions.md"])
    assert len([parse_conditions(text) for text in examples]) == 7


def test_every_format_and_public_name_is_listed():
    assert all(f"`{name}`" in PAGES["formats.md"] for name in TARGETS)
    assert all(f"`{name}" in PAGES["python-api.md"] and getattr(cardtable, name) for name in cardtable.__all__)


def test_link_targets_exist():
    for name, text in PAGES.items():
        for link in re.findall(r"\]\(([^)#]+)", text):
            assert (ROOT / ("" if name == "README.md" else "docs") / link).exists(), link
