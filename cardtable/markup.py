"""HTML from template strings, for web pages and Qt rich text. Every plain value is escaped, so text stays text."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from string.templatelib import Template

_CONTROL_CHARACTER_PATTERN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Html(str):
    """Finished markup, which is not escaped again. Any `str` operation on it, such as `+`, returns plain text."""

    __slots__ = ()


def build_html(*parts: object) -> Html:
    """Concatenate `parts`, as in `build_html(t"<b>{name}</b>")`.

    `Html` and the literal text of a template are markup. A list or an iterator stands for its items. Any other part
    or interpolated value is escaped, for content or a quoted attribute, with spaces for its control characters.
    """
    return Html("".join(map(_format_part, parts)))


def _format_part(part: object) -> str:
    if isinstance(part, Html):
        return part
    if isinstance(part, Template):
        return "".join(
            item
            if isinstance(item, str)
            else _format_part(format(item.value, item.format_spec) if item.format_spec else item.value)
            for item in part
        )
    if isinstance(part, (list, Iterator)):
        return "".join(map(_format_part, part))
    return escape(_CONTROL_CHARACTER_PATTERN.sub(" ", str(part)))


def format_html_message(message: str, **values: object) -> Html:
    """Escape the translated `message`, and fill its named placeholders with `values`, which may be markup."""
    return Html(build_html(message).format_map({name: build_html(value) for name, value in values.items()}))


def substitute_markup(text: str, markup_by_character: Mapping[str, Template]) -> Html:
    """Escape `text`, and replace each key of `markup_by_character`, such as a suit symbol, with its markup."""
    table = {ord(key): build_html(markup) for key, markup in markup_by_character.items() if key in text}
    return Html(build_html(text).translate(table))
