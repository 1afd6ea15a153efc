import ast
import re
from pathlib import Path

import cardtable

GETTEXT_FUNCTIONS = {"_", "N_", "ngettext", "pgettext"}


def iter_messages():
    for path in Path(cardtable.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in GETTEXT_FUNCTIONS:
                yield from (argument.value for argument in node.args if isinstance(argument, ast.Constant))


def test_no_message_hard_codes_a_modifier_key():
    messages = [str(message) for message in iter_messages()]
    assert "&Quit" in messages
    assert [message for message in messages if re.search(r"\b(Ctrl|Alt|Shift)\+", message)] == []
