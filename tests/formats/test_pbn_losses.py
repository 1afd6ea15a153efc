"""PBN content is either preserved on output or reported in a warning."""

import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.formats.diagnostics import Diagnostic
from cardtable.formats.reading import BoardReader
from tests.samples import DEAL, PLAYED_PBN, build_pbn_game, export_to_bytes, read_boards, read_single_board

GAME = build_pbn_game(1)  # two tags and a blank line


def collect_diagnostics(data):
    return [item for item in BoardReader(data) if isinstance(item, Diagnostic)]


def rewrite_pbn(data):
    return export_to_bytes(read_boards(data)[0], "pbn").decode("latin-1")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (build_pbn_game(1, extra_tags='[Site "a"]\n[Site "b"]\n'), 4, 'the tag "Site" is repeated'),
        (build_pbn_game(1, extra_tags='[Site "a"]\n[Site "a"] {why}\n'), 4, 'the tag "Site" is repeated'),
        (f"\n\nDear all,\n\n{GAME}", 3, 'starting with "Dear all,"'),
        (f"{GAME}{{kept}}\n\n\nLesson two\n{GAME}", 7, 'starting with "Lesson two"'),
        (f"{GAME}\nThe end", 5, 'starting with "The end"'),
        (build_pbn_game(1, extra_tags="[see below]\n"), 3, '"[see below]" is not a tag'),
        (build_pbn_game("12a", extra_tags='[BoardLabel "x"]\n'), 1, "this Board is no number"),
        (
            build_pbn_game(1, extra_tags=f'[Site "{"x" * 1001}"]\n') + build_pbn_game(2, extra_tags='[Site "#"]\n'),
            7,
            "past the limit",
        ),
        (build_pbn_game(1, extra_tags="".join(f'[T{n} "##x"]\n' for n in range(101))), 103, '"T100" is past the limit'),
    ],
    ids=range(9),
)
def test_skipped_text_has_a_located_warning(text, line, message):
    (warning,) = collect_diagnostics(text)
    assert (warning.line_number, warning.is_warning, warning.is_lossy) == (line, True, True)
    assert message in warning.message


@pytest.mark.parametrize(
    "text",
    [
        PLAYED_PBN,
        build_pbn_game(1, extra_tags='[Site "a"] {why}\n[Site "a"]\n[Site "?"]\n'),
        f"\ufeff% PBN 2.1\n% EXPORT\n\n\n{GAME}\ufeff% PBN 2.1\n{GAME} \n\x1a",
    ],
    ids=range(3),
)
def test_a_file_that_loses_nothing_has_no_note(text):
    assert collect_diagnostics(text) == []


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [
        (f"% IMPORTANT: bring pens\n{GAME}", "% IMPORTANT: bring pens"),
        (f"% PBN 2.1\n\n% second\n\n{GAME}", "% second"),
        (f"{GAME}\n% checked\n", "% checked"),
        (f"{GAME}{{one}}\n\n; two", "{one}\r\n; two"),
        (f"{GAME}% later\n{GAME}", "% later"),
        (build_pbn_game(1, extra_tags='[Note "1:early"]\n[Result "9"]\n'), '[Result "9"]\r\n[Note "1:early"]'),
    ],
    ids=range(6),
)
def test_representable_content_is_preserved(text, expected_text):
    assert collect_diagnostics(text) == []
    assert f"\r\n{expected_text}\r\n" in rewrite_pbn(text)


def test_a_comment_after_the_last_game_joins_only_its_note():
    boards, _ = read_boards(f"{GAME}{GAME}{{The end}}\n")
    assert [board.game.note for board in boards] == ["", "The end"]


def test_a_new_note_replaces_only_the_old_one():
    board = read_single_board(build_pbn_game(1, extra_tags='[Result "9"] {old}\n[Note "1:a; b"]\n% checked\n'))
    output = export_to_bytes([board.with_game(note="new")], "pbn")
    assert output.endswith(b'"9"]\r\n{new}\r\n[Note "1:a; b"]\r\n% checked\r\n\r\n')


# Each @ is replaced with a unique word.
FRAGMENTS = [
    *(f'[{name} "@"]' for name in ("Event", "Site", "Board", "BoardLabel", "Result", "Note", "Auction", "@")),
    *('[Site "##@"]', '[Site "#"]', '[Board "3"]', "[Event “@”]", '[ScoreTable "@"]', "[@ @]", "[@"),
    *("@", "{@}", "{@\n\n@}", "; @\n", "\n% @\n", "\n% EXPORT @\n", "% @", "\n\ufeff% @\n", "]", "}"),
    *(f'[Deal "{DEAL}"]', f'\n\n[Deal "{DEAL}"]', "\n", "\n\n", "\n \n"),
]
fragments = st.lists(st.sampled_from(FRAGMENTS), max_size=5).map(" ".join)


@settings(max_examples=600, derandomize=True)
@given(fragments, fragments)
def test_every_word_is_written_again_unless_a_loss_is_reported(before, after):
    numbers = count()
    text = re.sub("@", lambda _: f"w{next(numbers)}w", f'% PBN 2.1\n{before}\n[Deal "{DEAL}"]\n{after}')
    reported_lines = [diagnostic.line_number for diagnostic in collect_diagnostics(text) if diagnostic.is_lossy]
    output = rewrite_pbn(text)
    for word in re.finditer("w[0-9]+w", text):
        if word[0] not in output:
            assert reported_lines, word[0]
