"""The charset in a PBN header decides how the file is decoded."""

import pytest

from cardtable.formats.reading import BoardReader, InputFormatError
from tests.samples import build_pbn_game, export_to_bytes, read_single_board


def build_file(charset, name):
    header = f"% PBN 2.1\r\n% EXPORT\r\n%Content-type: text/x-pbn; charset={charset}\r\n"
    return header + build_pbn_game(1, extra_tags=f'[North "{name}"]\n')


@pytest.mark.parametrize(
    ("charset", "name", "encoding"),
    [
        ("ISO-8859-2", "Łoś", "iso-8859-2"),
        ('"windows-1251"', "Север", "cp1251"),
        ("GB2312", "北家", "gb2312"),
        ("ISO-8859-1", "Club’s pair", "cp1252"),
        ("latin1", "Zoë", "utf-8"),
        ("UTF-8", "Zoë", "latin-1"),
        ("windows-1250", "Łoś", "utf-8-sig"),
        ("windows-1250", "Łoś", "utf-16"),
        ("no-such-charset", "North", "ascii"),
    ],
)
def test_a_name_is_decoded_without_a_note_and_survives_saving(charset, name, encoding):
    (board,) = BoardReader(build_file(charset, name).encode(encoding))
    assert board.game.players[0] == name
    assert read_single_board(export_to_bytes([board], "pbn")).game.players[0] == name


@pytest.mark.parametrize("charset", ["no-such-charset", "hex", "undefined", "idna", "us-ascii"])
def test_a_charset_that_cannot_decode_the_file_is_an_error(charset):
    with pytest.raises(InputFormatError, match=f'cannot be decoded as "{charset}"'):
        BoardReader(build_file(charset, "Zoë").encode("latin-1"))


def test_a_charset_in_a_comment_is_ignored():
    text = build_pbn_game(1, extra_tags='[North "Zoë"]\n{\n%Content-type: text/x-pbn; charset=koi8-r\n}\n')
    assert read_single_board(text.encode("latin-1")).game.players[0] == "Zoë"
