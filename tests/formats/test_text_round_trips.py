"""Names, comments and explanations survive PBN, LIN and links, or the export reports the change."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.formats import board_tags
from cardtable.formats.data_loss import OptionalField
from cardtable.model.board import Tag
from cardtable.model.game import Game
from tests.formats.lin_samples import BIDDING, LINK, MD, build_board, parse_game
from tests.games import DOUBLED_AND_DOWN
from tests.samples import PLAYED_LIN, PLAYED_PBN, build_pbn_game, export_to_bytes, read_boards, read_single_board

FRAGMENTS = [
    *'|,{}[];%\\"#&<>!@?+*=()♠♥SHnxé’ \n',
    *("<b>", "</p>", "<br>", "&amp;", "&#124;", "md", "pn|", "...", "Alert", "\n\n", "word " * 45, "w" * 230),
]
texts = (
    st.lists(st.sampled_from(FRAGMENTS), max_size=8)
    .map(lambda fragments: "\n".join(line.rstrip() for line in "".join(fragments).split("\n")).strip())
    .filter(bool)
)
names = texts.map(lambda text: text.replace("\n", " "))


def convert_board(board, target):
    """Return `board` as read back from the format `target`, and the export's notes as one string."""
    notes = []
    return read_single_board(export_to_bytes([board], target, notes)), " ".join(notes)


@pytest.mark.parametrize("target", ["pbn", "lin", "link"])
@settings(max_examples=150, derandomize=True)
@given(texts, texts, texts)
def test_remarks_survive_without_a_note(target, note, explanation, comment):
    game = DOUBLED_AND_DOWN.game
    first_call, *other_calls = game.auction.calls
    lead = game.play.cards[0]._replace(comment=comment)
    first_call = first_call._replace(explanation=explanation, comment=comment)
    auction = game.auction._replace(calls=(first_call, *other_calls))
    board = build_board(replace(game, auction=auction, play=game.play._replace(cards=(lead,)), note=note))
    result, notes = convert_board(board, target)
    assert result.game == board.game
    assert notes == ""


@settings(max_examples=150, derandomize=True)
@given(names)
def test_names_and_tag_values_survive_pbn(name):
    board = build_board(Game(players=(name, "", "", "")))._replace(tags=(Tag("Event", f"{name}."),))
    result, _ = convert_board(board, "pbn")
    assert result.game.players[0] == name
    assert board_tags.get_tag_value(result, "Event") == f"{name}."


@pytest.mark.parametrize("target", ["lin", "link"])
@settings(max_examples=100, derandomize=True)
@given(names)
def test_a_name_is_reported_exactly_when_it_changes(target, name):
    result, notes = convert_board(build_board(Game(players=(name, "", "", ""))), target)
    assert (OptionalField.NAME_CHARACTERS.value in notes) == (result.game.players[0] != name)


def test_a_link_s_fields_keep_separators():
    board = read_single_board(f"{LINK}&sn=Smith,%20J%7CK&a=1s(a%7Cb){{c%7Cd}}")
    (call,) = board.game.auction.calls
    assert (board.game.players[2], call.explanation, call.comment) == ("Smith, J|K", "a|b", "c|d")
    result, notes = convert_board(board, "lin")
    assert result.game.players[2] == "Smith J/K"
    assert OptionalField.NAME_CHARACTERS.value in notes


@pytest.mark.parametrize(
    ("value", "expected_text"),
    [
        ('<p><a href="x?y=1">Scores</a></p>  <p><b>In:</b> 4!S</p>', "Scores\nIn: 4♠"),
        ("One<BR/><br>Two &amp; &hearts;", "One\n\nTwo & ♥"),
        ("<style>p {margin: 0}</style>Text", "Text"),
        ("<table><tr><td>NS</td><td>420</td></tr></table>", "NS 420"),
        ("<pause> if a<b and c>d, Q&notes", "<pause> if a<b and c>d, Q&notes"),
    ],
)
def test_html_in_a_comment_is_read_as_plain_text(value, expected_text):
    assert parse_game(f"nt|{value}|").note == expected_text


def test_a_url_in_a_link_s_comment_sets_no_field():
    board = read_single_board(f'{LINK}&b=3&p={{<a href="results?club=1&b=9">Scores</a>}}')
    assert (board.number, board.game.note) == (3, "Scores")


def test_a_viewer_url_in_a_link_s_comment_is_no_second_link():
    comment = "%3Ca%20href=%22https://viewer.example/handviewer.html?b=2%22%3ENext%3C/a%3E"
    assert read_single_board(f"{LINK}&p={{{comment}}}").game.note == "Next"


MATCH = f"vg|Cup,Final,I,1,1,A,0,B,0|rs|4SNx-1,|qx|o1|{MD}{BIDDING}"


@pytest.mark.parametrize(
    ("text", "target"),
    [(PLAYED_PBN, "pbn"), (PLAYED_LIN, "lin"), (PLAYED_LIN, "link"), (MATCH, "lin"), (f"{MD}nt|<b>a</b>|mb|9|", "lin")],
    ids=range(5),
)
def test_copying_a_format_reports_nothing(text, target):
    assert convert_board(read_single_board(text), target)[1] == ""


@pytest.mark.parametrize(
    ("text", "target", "extra"),
    [
        (MATCH, "link", OptionalField.MATCH_HEADER),
        (build_pbn_game(1, extra_tags='[Auction "N"]\n1S! Pass $2\n'), "lin", OptionalField.ANNOTATIONS),
        (
            build_pbn_game(1, extra_tags='[Contract "1NT"]\n[Play "S"]\nDQ - D3 DA\n'),
            "lin",
            OptionalField.UNSUPPORTED_PLAY,
        ),
        (build_pbn_game(1, extra_tags='[Room "Upstairs"]\n'), "lin", OptionalField.TAGS),
        ("% Bring pens\n" + build_pbn_game(1), "lin", OptionalField.PERCENT_LINES),
        (build_pbn_game(1, extra_tags="% Checked\n"), "lin", OptionalField.PERCENT_LINES),
    ],
    ids=range(6),
)
def test_an_omission_is_reported(text, target, extra):
    notes = []
    export_to_bytes(read_boards(text)[0], target, notes)
    assert [note.partition(" leaves out ")[2] for note in notes] == [extra.value]
