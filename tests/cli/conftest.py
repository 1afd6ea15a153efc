import re
import shlex
import subprocess
import sys

import pytest

_SH_ONLY_SYNTAX_PATTERN = re.compile(r"[;$]|&-|/dev/")


def _translate_for_cmd(line):
    """Return `line` translated for cmd.exe. Skip the test if it needs sh's syntax or a Unix tool."""
    if _SH_ONLY_SYNTAX_PATTERN.search(re.sub(r'"[^"]*"', "", line)):
        pytest.skip("needs sh")
    stages = []
    for stage in line.split(" | "):
        program, *words = shlex.split(stage)
        if program == "cardtable":
            stages.append([sys.executable, "-m", "cardtable", *words])
        elif program == "echo":
            stages.append([sys.executable, "-c", "print(*__import__('sys').argv[1:])", *words])
        elif program == sys.executable:
            stages.append([program, *words])
        else:
            pytest.skip(f"needs {program}")
    return " | ".join(map(subprocess.list2cmdline, stages))


@pytest.fixture
def shell(tmp_path):
    """Return a function that runs a line of sh in an empty directory, where `cardtable` is the real command."""

    def run_line(line):
        if sys.platform == "win32":
            script = _translate_for_cmd(line)
        else:
            script = f'cardtable() {{ {shlex.quote(sys.executable)} -m cardtable "$@"; }}\n{line}'
        return subprocess.run(
            script, shell=True, input="", capture_output=True, encoding="utf-8", cwd=tmp_path, timeout=120
        )

    return run_line
