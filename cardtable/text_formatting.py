"""Formats lists and sentences for messages."""

from collections.abc import Sequence
from typing import Literal

from cardtable.localization import _, ngettext


def format_list(items: Sequence[object], max_items: int = 6, conjunction: Literal["and", "or"] = "and") -> str:
    """Return "a, b and c", translated. Items after the first `max_items` are only counted: "a, b and 3 more"."""
    texts = [str(item) for item in items[:max_items]]
    if (omitted_count := len(items) - max_items) > 0:
        texts.append(ngettext("{count} more", "{count} more", omitted_count).format(count=omitted_count))
    if len(texts) < 2:
        return "".join(texts)
    template = _("{items} and {last_item}") if conjunction == "and" else _("{items} or {last_item}")
    return template.format(items=", ".join(texts[:-1]), last_item=texts[-1])


def format_signed(number: float | None, precision: int = 0) -> str:
    """Return `number` with + or − and `precision` decimals, "0" if it rounds to zero, or "" for None."""
    if number is None:
        return ""
    return f"{number:+.{precision}f}".replace("-", "−") if round(number, precision) else "0"


def defer_subject(template: str, **values: object) -> str:
    """Fill the placeholders of `template` except `{subject}`, which only the code that shows the message knows."""
    return template.format(subject="{subject}", **values)


def fill_subject(message: str, subject: str) -> str:
    """Complete a `message` from `defer_subject`. Other braces in it are quoted input, and stay literal."""
    return message.replace("{subject}", subject, 1)


def to_sentence_case(text: str) -> str:
    """Return `text` with a capital first letter. Unlike `str.capitalize`, keep the capitals of seats and cards."""
    return text[:1].upper() + text[1:]


def join_sentences(*sentences: str) -> str:
    """Join the non-empty `sentences` into one line, with no final full stop."""
    return ". ".join(to_sentence_case(sentence) for sentence in sentences if sentence)
