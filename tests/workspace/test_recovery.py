import zlib
from dataclasses import fields, replace
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.atomic_file import FileSignature
from cardtable.formats.diagnostics import Diagnostic, DiagnosticLog
from cardtable.formats.lin.transcript import LinTranscript
from cardtable.formats.pbn.transcript import PbnTranscript
from cardtable.model.auction import AnnotatedCall, Auction
from cardtable.model.board import Board, SourceHeaders, Tag
from cardtable.model.calls import PASS, PASSED_OUT, Bid, Contract, Risk, Strain
from cardtable.model.cards import NEW_DECK
from cardtable.model.game import EMPTY_GAME, Game, GameDiagnostic, GamePart, Transcript
from cardtable.model.play import AnnotatedCard, Play
from cardtable.model.seats import Seat, Vulnerability
from cardtable.tasks import run_to_completion
from cardtable.workspace import recovery
from cardtable.workspace.files.file_registry import SetFile, UnsavedChanges
from cardtable.workspace.recovery import TRANSCRIPTS
from tests import samples
from tests.sample_boards import build_ending_board, build_played_board
from tests.samples import format_dotted_deal, parse_cards, read_single_board

SOURCES = [samples.DEAL, samples.OTHER_DEAL, samples.DECK, samples.DECK_TEXT, samples.PLAYED_PBN, samples.PLAYED_LIN]

# Files like this one are on users' disks: it must always be read. Its games are shorter than those we write.
VERSION_1 = (
    b"% PBN 2.1\n%Content-type: text/x-pbn; charset=UTF-8\n"
    b'% CardTable recovery 1 {"count":2,"place":1,"file":{"name":"club.pbn","path":"caf\\udce9/club.pbn","seed":"7",'
    b'"saved":false,"stamp":[120,5],"may_overwrite":true,"problems":[[3,"odd",true,[1,4],false]],'
    b'"faults":0,"notes":101,"has_losing_note":true},"edited":true,"seed":"42"}\n'
    b'\n[Deal "N:A... .2.. - ...K"]\n'
    b'% CardTable board [null,["a","o",null,"Z"],0,7,"NS",[["Event","\\u2660","\\n{hi}"]],[["%x"],[["vg","y"]]],'
    b'{"players":["n","","",""],"result":1,"note":"hi","hidden":[1],"faults":[["play","odd"]],'
    b'"auction":[2,[["1NT",true,"e","c"],["Pass",false,"",""]]],"contract":[3,2,"X",3],"play":[0,4,[["a","f","d"]]],'
    b'"source":["pbn",["b",null,null,null],1,9,[["Result","1",""]]]}]\n'
    b'\n[Deal "N:3... - - -"]\n% CardTable part [null,["c",null,null,null],nu\n\n[CardTable "continued"]\n'
    b'% CardTable board ll,null,null,[],0,["lin",null,null,4,[["zz","1"]],["","","s",""],"3NS="]]\n'
    b'\n[Deal "N:AK95.Q84.J73.T62 T62.AK95.Q84.J73 J73.T62.AK95.Q84 Q84.J73.T62.AK95"]\n'
    b'% CardTable board ["abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",null,3,null,null,[],[[],[]],null]\n'
    b"% CardTable end b7aef624\n"
)
ORIGIN = SourceHeaders(("%x",), (("vg", "y"),))
HANDS = (parse_cards("SA"), parse_cards("H2"), None, parse_cards("CK"))
LOG = DiagnosticLog(
    [Diagnostic(3, "odd", True, columns=(1, 4), is_lossy=False)], warning_count=101, has_lossy_warning=True
)
GAME = Game(
    ("n", "", "", ""),
    Auction(Seat.SOUTH, (AnnotatedCall(Bid(1, Strain.NO_TRUMPS), True, "e", "c"), AnnotatedCall(PASS))),
    Contract(3, Strain.HEARTS, Risk.DOUBLED, Seat.WEST),
    Play(Seat.NORTH, None, (AnnotatedCard(*parse_cards("SA"), "f", "d"),)),
    1,
    "hi",
    frozenset({Seat.EAST}),
    (GameDiagnostic(GamePart.PLAY, "{subject} odd"),),
    PbnTranscript((parse_cards("S2"), None, None, None), Seat.EAST, 9, (Tag("Result", "1"),)),
)
LIN = LinTranscript((parse_cards("S3"), None, None, None), None, 4, (("zz", "1"),), ("", "", "s", ""), "3NS=")
VERSION_1_CHANGES = UnsavedChanges(
    (
        Board(None, HANDS, Seat.NORTH, 7, Vulnerability.NS, (Tag("Event", "♠", "\n{hi}"),), ORIGIN, GAME),
        Board(None, (parse_cards("S3"), None, None, None), source_headers=ORIGIN, record=LIN),
    ),
    1,
    SetFile("club.pbn", Path("caf\udce9/club.pbn"), "7", None, FileSignature(120, 5), True, LOG),
    Board(NEW_DECK, dealer=Seat.WEST),
    "42",
)

awkward_strings = st.sampled_from(
    ["\udce9", "\n% CardTable board []\n", "% CardTable end 00000000\n", "\r", "\u2028", '"\\{']
)
texts = st.lists(st.text(max_size=5) | awkward_strings, max_size=3).map("".join)
pairs = st.lists(st.tuples(texts, texts), max_size=2).map(tuple)
origins = st.tuples(st.lists(texts, max_size=2).map(tuple), pairs).map(lambda headers: SourceHeaders(*headers))
tags = st.builds(Tag, st.sampled_from(["", "Deal", "Result", "Auction"]) | texts, texts, texts)


@st.composite
def any_boards(draw):
    hands = draw(samples.boards()).fixed_hands
    deck, hands = draw(st.sampled_from([(None, hands), (draw(samples.decks), None), (NEW_DECK, hands)]))
    board = Board(
        deck,
        hands,
        draw(st.none() | samples.seats),
        draw(st.none() | st.integers(1, 999_999_999)),
        draw(st.none() | st.sampled_from(Vulnerability)),
        tuple(draw(st.lists(tags, max_size=4))),
        draw(st.just(ORIGIN) | origins),
        draw(st.sampled_from([EMPTY_GAME, replace(GAME, play=None), LIN, GAME.transcript, Game(contract=PASSED_OUT)])),
    )
    played_source = draw(
        st.sampled_from([None, None, VERSION_1_CHANGES.boards[0], build_played_board(), build_ending_board()])
    )
    return (
        board._replace(fixed_hands=played_source.fixed_hands, record=played_source.record) if played_source else board
    )


def serialise_changes(changes):
    return b"".join(recovery.write_recovery_file(changes))


def deserialise_changes(data):
    return run_to_completion(recovery.read_recovery_file(data))


def update_checksum(data):
    body = data[: data.rindex(b"% CardTable end")]
    return body + b"%% CardTable end %08x\n" % zlib.crc32(body)


def test_version_1_is_read():
    assert deserialise_changes(VERSION_1) == VERSION_1_CHANGES
    assert deserialise_changes(serialise_changes(VERSION_1_CHANGES)) == VERSION_1_CHANGES
    for data in (VERSION_1, serialise_changes(VERSION_1_CHANGES)):
        assert [repr(board.transcript) for board in deserialise_changes(data).boards] == [
            repr(GAME.transcript),
            repr(LIN),
        ]
    assert deserialise_changes(VERSION_1).file.log.has_losses
    with_slashes = serialise_changes(VERSION_1_CHANGES).replace(
        rb"\\club.pbn", b"/club.pbn"
    )  # Windows writes a path its own way
    assert with_slashes.splitlines()[:3] == VERSION_1.splitlines()[:3]


@given(st.lists(any_boards(), max_size=4).map(tuple), st.none() | any_boards(), st.none() | texts, texts)
def test_any_changes_round_trip(boards, edited_deal, name, seed):
    changes = UnsavedChanges(boards, len(boards) - 1, None if name is None else SetFile(name), edited_deal, seed)
    data = serialise_changes(changes)
    data.decode("utf-8")
    assert repr(deserialise_changes(data)) == repr(changes)  # which also tells a seat from its number


@pytest.mark.parametrize("target", ["pbn", "lin", "link", "json", "dup", "bri", "deck", "text", "diagram"])
def test_boards_of_every_format_round_trip(target):
    boards = [read_single_board(source) for source in SOURCES]
    converted_boards, _ = samples.read_boards(samples.export_to_bytes(boards, target))
    assert len(converted_boards) == len(boards)
    changes = UnsavedChanges((*boards, *converted_boards), 0, None)
    assert deserialise_changes(serialise_changes(changes)) == changes


def test_every_field_of_every_transcript_is_stored():
    stored_fields = {
        transcript_class: ["hands", "dealer", "line_number", *extra_fields]
        for transcript_class, extra_fields in TRANSCRIPTS.values()
    }
    transcript_classes = [
        transcript_class
        for transcript_class in Transcript.__subclasses__()
        if transcript_class.__module__.startswith("cardtable.")
    ]
    assert stored_fields == {
        transcript_class: [field.name for field in fields(transcript_class)] for transcript_class in transcript_classes
    }


def test_a_game_from_json_round_trips():
    changes = UnsavedChanges(
        (read_single_board(samples.export_to_bytes([build_played_board()], "json", game=True)),), 0, None
    )
    assert deserialise_changes(serialise_changes(changes)).boards[0].game == build_played_board().game


def test_saved_boards_are_still_saved():
    changes = deserialise_changes(
        serialise_changes(
            VERSION_1_CHANGES._replace(file=VERSION_1_CHANGES.file._replace(saved_boards=VERSION_1_CHANGES.boards))
        )
    )
    assert changes.file.saved_boards is changes.boards
    assert (
        deserialise_changes(
            serialise_changes(
                VERSION_1_CHANGES._replace(
                    file=VERSION_1_CHANGES.file._replace(saved_boards=VERSION_1_CHANGES.boards[:1])
                )
            )
        ).file.saved_boards
        is None
    )


def test_a_recovery_file_opens_as_pbn_and_its_boards_round_trip():
    annotated_board = read_single_board(samples.PLAYED_PBN.replace('Wes"', 'Łukasz"'))
    boards, problems = samples.read_boards(
        serialise_changes(UnsavedChanges((annotated_board,), 0, None, read_single_board(samples.DECK)))
    )
    assert ([format_dotted_deal(board) for board in boards], problems) == ([samples.DEAL, samples.DECK_DEAL], [])
    assert boards[0].game.players[Seat.WEST] == "Łukasz"
    reopened_changes = UnsavedChanges(tuple(boards), 0, None)
    assert deserialise_changes(serialise_changes(reopened_changes)) == reopened_changes


@pytest.mark.parametrize("size", [400_000, 1_100_000])
def test_a_long_note_round_trips_within_the_record_limit(size):
    board = read_single_board(samples.DEAL)._replace(tags=(Tag("Result", "", "\n{" + "♠" * size + "}"),))
    changes = UnsavedChanges((board, read_single_board(samples.OTHER_DEAL)), 0, None)
    assert deserialise_changes(serialise_changes(changes)) == changes
    boards, problems = samples.read_boards(serialise_changes(changes))
    assert ([format_dotted_deal(board) for board in boards], problems) == ([samples.DEAL, samples.OTHER_DEAL], [])


def test_a_header_that_boards_share_is_written_once():
    board = Board(NEW_DECK, source_headers=SourceHeaders(("%BoardsPerPage 6",)))
    assert serialise_changes(UnsavedChanges((board, Board(NEW_DECK), board), 0, None)).count(b"BoardsPerPage") == 1


def test_every_truncation_and_changed_byte_is_detected():
    for offset in range(len(VERSION_1)):
        corrupted_data = bytearray(VERSION_1)
        corrupted_data[offset] ^= 1
        for data in (VERSION_1[:offset], bytes(corrupted_data), VERSION_1 + VERSION_1[offset:]):
            with pytest.raises(recovery.CorruptRecoveryFileError):
                deserialise_changes(data)


@pytest.mark.parametrize(
    ("original", "replacement"),
    [
        (b"recovery 1", b"recovery 2"),
        (b'"count":2', b'"count":3'),
        (b'"place":1', b'"place":"1"'),
        (b'"place":1,', b""),
        (b'"a","o"', b'"a","!"'),
        (b'"a","o"', b'"a","a"'),
        (b'"a","o"', b'"a","op"'),
        (b'[3,"odd"', b'["3","odd"'),
        (b'"Event"', b"5"),
        (b"[],0,", b"[],9,"),
        (b'["lin"', b'["dup"'),
        (b'"1NT"', b'"8NT"'),
        (b'"note":"hi"', b'"note":1'),
        (b"\\udce9", b"\\u0000"),
        pytest.param(b'"NS"', b"[" * 100_000, id="deep"),
    ],
)
def test_invalid_data_with_a_valid_checksum_is_rejected(original, replacement):
    with pytest.raises(recovery.CorruptRecoveryFileError):
        deserialise_changes(update_checksum(VERSION_1.replace(original, replacement)))


@pytest.mark.parametrize(
    ("stored_cards", "expected_cards", "expected_message"),
    [
        (b'["b","",""]', "", "has North play the ♠2 without holding it"),
        (b'["a","",""],["Z","",""]', "SA", "has East play the ♣K without holding it"),
        (b'["a","",""],["o","",""],["a","",""]', "SA H2", "has South play the ♠A, which has been played already"),
    ],
)
def test_an_illegal_play_is_truncated_with_a_diagnostic(stored_cards, expected_cards, expected_message):
    changes = deserialise_changes(update_checksum(VERSION_1.replace(b'["a","f","d"]', stored_cards)))
    game = changes.boards[0].game
    assert tuple(annotated_card.card for annotated_card in game.play.cards) == parse_cards(expected_cards)
    assert game.diagnostics[-1] == GameDiagnostic(GamePart.PLAY, "{subject} " + expected_message)
    assert (game.auction, changes.boards[1:], changes.edited_deal) == (
        GAME.auction,
        VERSION_1_CHANGES.boards[1:],
        VERSION_1_CHANGES.edited_deal,
    )


def test_a_files_play_is_checked_where_the_board_has_other_hands():
    board = read_single_board(samples.PLAYED_LIN)._replace(
        fixed_hands=read_single_board(samples.OTHER_DEAL).fixed_hands
    )
    game = deserialise_changes(serialise_changes(UnsavedChanges((board,), 0, None))).boards[0].game
    assert tuple(annotated_card.card for annotated_card in game.play.cards) == parse_cards(
        "DQ"
    )  # which its leader holds in both deals
    assert [diagnostic.part for diagnostic in game.diagnostics] == [GamePart.PLAY]


def test_a_deck_with_a_play_gets_fixed_hands():
    game = Game(play=Play(Seat.EAST, None, (AnnotatedCard(*parse_cards("SA")),)))
    board = deserialise_changes(serialise_changes(UnsavedChanges((Board(NEW_DECK, record=game),), 0, None))).boards[0]
    assert (board.game, board.fixed_hands[Seat.EAST][:2]) == (game, parse_cards("SA S5"))


def test_the_path_needs_only_the_header():
    assert recovery.read_source_path(BytesIO(VERSION_1[: VERSION_1.index(b"[Deal")])) == Path("caf\udce9/club.pbn")
    assert recovery.read_source_path(BytesIO(serialise_changes(VERSION_1_CHANGES._replace(file=None)))) is None
    with pytest.raises(recovery.CorruptRecoveryFileError):
        recovery.read_source_path(BytesIO(VERSION_1[:100]))
