import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.formats.diagnostics import HEARTBEAT, DiagnosticLog
from cardtable.formats.reading import BoardReader, InputFormatError, read_stream
from tests.samples import (
    DEAL,
    DECK,
    PLAYED_LIN,
    PLAYED_PBN,
    export_to_bytes,
    format_dotted_deal,
    read_boards,
    read_single_board,
)
from tools.fuzz import run_check

JSON = export_to_bytes([read_single_board(DEAL)] * 3, "json").decode()


@pytest.mark.parametrize(
    ("data", "message"), [(b"", "empty"), (b" \n", "empty"), (b"Minutes of the meeting", "no deal")]
)
def test_input_with_no_deal_is_an_error(data, message):
    boards, (diagnostic,) = read_boards(data)
    assert (boards, message in diagnostic.message) == ([], True)


@pytest.mark.parametrize(
    ("data", "message"),
    [(DECK.encode("utf-16")[:-1], "cut off"), (b"%PDF-1.4", "a PDF"), (DECK.encode("utf-16-le"), "byte-order mark")],
    ids=range(3),
)
def test_non_text_input_is_rejected_with_its_cause(data, message):
    with pytest.raises(InputFormatError, match=message):
        BoardReader(data)


def test_a_file_past_the_limit_is_rejected_unread(tmp_path):
    with (tmp_path / "large").open("w+b") as file:
        file.truncate(128 * 1024 * 1024 + 1)
        with pytest.raises(InputFormatError, match="128 MB"):
            read_stream(file)
        assert file.tell() == 0


@pytest.mark.parametrize(
    "text",
    [
        DECK + "SA" * 600_000,
        DECK + "\n" * 1_100_000,
        f"{PLAYED_LIN}md|{'S' * 1_100_000}|",
        JSON[:-2] + ',{"hands": "' + "x" * 1_100_000,
    ],
    ids=range(4),
)
def test_a_record_past_the_limit_is_rejected_and_earlier_boards_are_kept(text):
    boards, (diagnostic,) = read_boards(text)
    assert boards
    assert "1 MB" in diagnostic.message


def test_a_file_of_more_than_a_record_is_read_to_its_end():
    assert len(read_boards(DECK * 11_000)[0]) == 11_000


def test_a_file_full_of_errors_gives_a_hundred_and_a_count():
    log = DiagnosticLog()
    for diagnostic in BoardReader(DECK.replace("SA", "S2") * 250):
        log.add(diagnostic)
    assert (len(log.diagnostics), log.describe_overflow()) == (100, ["and 150 more problems (250 in all)"])


def test_a_message_has_no_control_characters():
    _, (diagnostic,) = read_boards(PLAYED_PBN.replace('[Dealer "N"]', '[Dealer "\x1b[2J"]'))
    assert diagnostic.message.isprintable()


@pytest.mark.parametrize(
    "replacement", [('"SA"', '"SZ"'), ('"hands"', "hands"), ("null", "-1"), ('"N": [', '"N": 5, "X": [')]
)
def test_an_invalid_json_deal_does_not_affect_the_others(replacement):
    lines = JSON.splitlines()
    lines[2] = lines[2].replace(*replacement, 1)
    boards, (diagnostic,) = read_boards("\n".join(lines))
    assert (len(boards), diagnostic.line_number) == (2, 3)


def test_reformatted_json_is_read():
    assert len(read_boards(json.dumps(json.loads(JSON), indent=2, sort_keys=True))[0]) == 3


@settings(max_examples=300)
@given(
    st.sampled_from([DECK, DEAL, PLAYED_PBN, PLAYED_LIN, JSON]),
    st.integers(0, 600),
    st.integers(0, 9),
    st.text(max_size=4),
)
def test_corruption_anywhere_gives_boards_or_diagnostics(text, offset, deleted_length, inserted_text):
    offset %= len(text)
    assert (
        run_check((text[:offset] + inserted_text + text[offset + deleted_length :]).encode("utf-8", "surrogatepass"))
        > 0
    )


def test_a_reader_yields_heartbeats_in_prose_and_finds_the_deal_after_it():
    text = "the quick brown fox\n" * 50 + "word " * 20_000 + f"\n{DEAL}"
    items = list(BoardReader(text).iter_with_heartbeats())
    assert (items[:-1], format_dotted_deal(items[-1])) == ([HEARTBEAT] * 51, DEAL)
    assert list(BoardReader(text)) == items[-1:]
