"""The readers' diagnostics and the writers' warnings are translated. File contents are not."""

import pytest

from cardtable.formats.data_loss import OptionalField
from cardtable.formats.diagnostics import Diagnostic
from cardtable.formats.reading import BoardReader, InputFormatError
from cardtable.formats.registry import FORMATS
from cardtable.localization import _
from cardtable.text_formatting import fill_subject
from tests.pseudo_translation import find_untranslated_words, use_pseudo_translation
from tests.samples import DEAL, PLAYED_PBN, build_pbn_game, export_to_bytes, read_boards, read_single_board


@pytest.mark.parametrize(
    "text",
    [
        "",
        '[Board "1"]',
        build_pbn_game(1, extra_tags='[X "1"]\n[X "2"]\n'),
        build_pbn_game(1, extra_tags='[X "1\n'),
        build_pbn_game(1, extra_tags="{1\n"),
        "123\n" + build_pbn_game(1),
        "qx|o1|md||",
        "handviewer.html?b=1",
        '[{"board": 1, "hands": 2}]',
        "[Document]",
    ],
)
def test_reader_diagnostics_are_translated(text):
    with use_pseudo_translation():
        messages = [item.message_with_line for item in BoardReader(text) if isinstance(item, Diagnostic)]
    assert messages
    assert find_untranslated_words(" ".join(messages)) == []


@pytest.mark.parametrize(
    "text",
    [
        build_pbn_game(1, extra_tags='[Auction "N"]\n1S 1C\n'),
        build_pbn_game(1, extra_tags='[Contract "2S"]\n[Result "14"]\n[Auction "N"]\n1S AP\n'),
        "md|1SA,SK,SQ,SJ|mb|1S|mb|p|mb|p|mb|p|pc|H2|mc|14|",
        '[{"hands": {"N": ["SA"]}, "game": {"contract": "8S", "result": 14}}]',
    ],
)
def test_game_diagnostics_are_translated(text):
    with use_pseudo_translation():
        messages = [fill_subject(message, "1") for _part, message in read_single_board(text).game.diagnostics]
    assert messages
    assert find_untranslated_words(" ".join(messages)) == []


def test_braces_in_quoted_input_stay_literal():
    (diagnostic,) = read_single_board("md|1SA,SK,SQ,SJ|mc|{subject}{0}|").game.diagnostics
    assert fill_subject(diagnostic.message, "board 1").startswith('board 1 has a claim of "{subject}{0}" tricks')


def test_the_error_for_an_unsupported_file_is_translated():
    with use_pseudo_translation(), pytest.raises(InputFormatError) as error_info:
        BoardReader(b"%PDF")
    assert find_untranslated_words(str(error_info.value)) == []


def test_format_titles_and_field_descriptions_are_translated():
    with use_pseudo_translation():
        texts = [*(_(target.title) for target in FORMATS), *(field.description for field in OptionalField)]
    assert find_untranslated_words(" ".join(texts)) == []


@pytest.mark.parametrize("number", [1, 7])
def test_export_warnings_are_translated(number):
    board = read_single_board(build_pbn_game(number, extra_tags='[Dealer "E"]\n'))
    warnings = []
    with use_pseudo_translation():
        export_to_bytes([board], "bri", warnings)
    assert len(warnings) == 2
    assert find_untranslated_words(" ".join(warnings), ["BRI"]) == []


@pytest.mark.parametrize("target", ["pbn", "lin", "link", "json", "dup"])
def test_file_contents_are_not_translated(target):
    expected = export_to_bytes([read_single_board(PLAYED_PBN)], target, game=True)
    with use_pseudo_translation():
        assert export_to_bytes([read_single_board(PLAYED_PBN)], target, game=True) == expected


def test_a_game_with_no_deal_does_not_inherit_hands_across_an_oversized_game():
    oversized_game = build_pbn_game(1, DEAL, "x" * 1_100_000 + "\n")
    text = build_pbn_game(1) + oversized_game + '[Board "1"]\n[Auction "N"]\nAP\n'
    with use_pseudo_translation():
        boards, errors = read_boards(text)
    assert len(errors) == 1
    assert len(boards) == 1
