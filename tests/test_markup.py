"""Escaping in HTML built from template strings."""

import pytest

from cardtable.markup import build_html, format_html_message, substitute_markup

MARKUP_TEXT = '<i a="1">&'
ESCAPED_TEXT = "&lt;i a=&quot;1&quot;&gt;&amp;"


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([MARKUP_TEXT], ESCAPED_TEXT),
        ([t'<b title="{MARKUP_TEXT}">{MARKUP_TEXT}</b>'], f'<b title="{ESCAPED_TEXT}">{ESCAPED_TEXT}</b>'),
        ([t"<p>{t'<b>{MARKUP_TEXT}</b>'}</p>"], f"<p><b>{ESCAPED_TEXT}</b></p>"),
        ([t"<p>{build_html(t'<br>', '&')}</p>"], "<p><br>&amp;</p>"),
        ([["<", [t"<br>"]], iter([1, ">"])], "&lt;<br>1&gt;"),
        ([t"{2.6:.0f}"], "3"),
        (["a\x00b\x1bc\nd"], "a b c\nd"),
    ],
    ids=["text", "content and attribute", "nested template", "finished markup", "items", "format spec", "controls"],
)
def test_only_plain_values_are_escaped(parts, expected):
    assert build_html(*parts) == expected


def test_a_message_is_escaped_and_its_placeholders_take_markup():
    html = format_html_message("<{card}> by {seat}", card=t"<b>?</b>", seat="{A&B}")
    assert html == "&lt;<b>?</b>&gt; by {A&amp;B}"


def test_characters_are_replaced_with_markup_in_escaped_text():
    assert substitute_markup("<♥\n", {"♥": t"<b>♥</b>", "\n": t"<br>"}) == "&lt;<b>♥</b><br>"
