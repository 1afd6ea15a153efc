import pytest

from cardtable.tasks import run_to_completion
from cardtable.workspace import recovery
from tests.samples import PLAYED_PBN, export_to_bytes, read_single_board
from tests.workspace.test_recovery import VERSION_1, update_checksum
from tools.fuzz import TARGETS, run_check
from tools.fuzz_seeds import list_seeds


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"S: C3", id="an ending of low cards is not an empty LIN deal"),
        pytest.param(b" " * 200 + b'[Event "\0"][Deal "N:A... - - -"]', id="a NUL in a tag"),
        pytest.param(b"md|2SKQ|zz|\nmd|2SKQ|e|", id="a LIN value that looks like the key of a deal"),
    ],
)
def test_what_is_read_can_be_written_and_read_again(data):
    assert run_check(data) > 0


@pytest.mark.parametrize("target", TARGETS)
def test_the_fuzzer_starts_from_input_that_is_read(target):
    assert min(run_check(seed, target) for seed in list_seeds(target)) > 0


@pytest.mark.parametrize(
    ("valid_bytes", "invalid_bytes"),
    [
        pytest.param(b'["a","o",null,"Z"]', b'["a","o","Z"]', id="three hands"),
        pytest.param(b'["a","o",null,"Z"]', b"[null,null,null,null]", id="no known hand"),
        pytest.param(b'["a","o",null,"Z"]', b"null", id="neither deck nor hands"),
        pytest.param(b'["b",null,null,null]', b'["b"]', id="one hand in a transcript"),
        pytest.param(b'["n","","",""]', b'["n"]', id="one player"),
        pytest.param(b'["","","s",""]', b'["","","s","",""]', id="five players in a transcript"),
        pytest.param(b'"abcdefg', b'"bcdefg', id="a short deck"),
        pytest.param(b'"abcdefg', b'"bbcdefg', id="a card twice in the deck"),
    ],
)
def test_a_recovery_file_with_a_valid_checksum_and_no_deal_is_corrupt(valid_bytes, invalid_bytes):
    assert valid_bytes in VERSION_1
    with pytest.raises(recovery.CorruptRecoveryFileError):
        run_to_completion(recovery.read_recovery_file(update_checksum(VERSION_1.replace(valid_bytes, invalid_bytes))))


@pytest.mark.parametrize("blank", ["\f", "\xa0", "\ufeff", " \xa0\t"])
def test_an_invisible_character_after_a_tag_does_not_end_the_written_game(blank):
    board = read_single_board(PLAYED_PBN.replace('"]\n', f'"]{blank}\n'))
    game = read_single_board(export_to_bytes([board], "pbn")).game
    assert (game.auction, game.play) == (
        read_single_board(PLAYED_PBN).game.auction,
        read_single_board(PLAYED_PBN).game.play,
    )
