"""HTML fragments that the parts of a web page share."""

import re

from cardtable.markup import Html, build_html, substitute_markup

_SUIT_CLASSES = {"♠": "suit", "♥": "suit red", "♦": "suit red", "♣": "suit"}
_SUIT_MARKUP = {suit: t'<span class="{name}">{suit}</span>' for suit, name in _SUIT_CLASSES.items()}
_BLANK_LINES_PATTERN = re.compile(r"\n\s*\n")


def render_text(text: str) -> Html:
    """Escape `text`, and wrap its suit symbols for the style sheet."""
    return substitute_markup(text, _SUIT_MARKUP)


def render_class_attribute(*names: str) -> Html:
    """Return ` class="…"` with the non-empty `names`, or nothing if there are none."""
    return build_html(t' class="{" ".join(filter(None, names))}"' if any(names) else "")


def render_section(class_name: str, *content: Html) -> Html:
    """Wrap `content` in a `div`, or return nothing if it is all empty."""
    return build_html(t'<div class="{class_name}">{list(content)}</div>\n' if any(content) else "")


def render_accessible_text(text: str) -> Html:
    """Return `text` for screen readers only, in place of what position or colour conveys."""
    return build_html(t'<span class="spoken">{text}</span>')


def render_paragraphs(text: str, label: str = "") -> Html:
    """Split `text` into paragraphs at its blank lines, with `label` in bold before the first."""
    if not text.strip():
        return Html()
    first, *others = map(render_text, _BLANK_LINES_PATTERN.split("\n".join(text.strip().splitlines())))
    paragraphs = [t"<b>{label}</b> {first}" if label else first, *others]
    return build_html(t'<p class="prose">{paragraph}</p>\n' for paragraph in paragraphs)
