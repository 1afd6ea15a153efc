"""The visible, collapsed and omitted content of a web page, parsed from its HTML."""

import os
import random
import re
import shutil
import subprocess
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from cardtable.formats.options import VISIBLE_SEATS
from cardtable.formats.pbn.trick_tags import with_analysis
from cardtable.formats.reading import BoardReader, InputFormatError
from cardtable.model.auction import AnnotatedCall
from cardtable.model.board import Board, Tag
from cardtable.model.calls import CALL_BY_NAME
from cardtable.model.cards import NEW_DECK
from cardtable.model.double_dummy import STRAINS, DoubleDummyAnalysis
from cardtable.model.questions import with_comments, with_question
from cardtable.model.rules import RULE_SETS
from cardtable.model.seats import SEATS, Seat
from tests.games import games
from tests.lesson_boards import build_commented_board
from tests.sample_boards import HANDS, build_ending_board, build_played_board
from tests.samples import export_to_bytes

HOLDINGS = {
    "North": "♠KQ74♥K83♦A74♣862",
    "West": "♠62♥954♦KQJ103♣Q105",
    "East": "♠93♥QJ106♦985♣KJ94",
    "South": "♠AJ1085♥A72♦62♣A73",
}
TWO_QUESTIONS = {3: "Question: And now?", 4: "Answer: A minimum.", 11: "Question: Which card?", 12: "Answer: Low."}


class ParsedPage(HTMLParser):
    """`texts[n]` is the body's text that takes n clicks to see, without its spaces."""

    def __init__(self, boards, **options):
        super().__init__()
        self.source = export_to_bytes(boards, "html", **options).decode()
        self.tags = []
        self.texts = [""]
        self.title = ""
        self._open_tags = []
        self.feed(self.source)
        assert self._open_tags == []

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag not in ("meta", "link"):
            self._open_tags.append(tag)

    def handle_endtag(self, tag):
        assert self._open_tags.pop() == tag

    def handle_data(self, data):
        if "title" in self._open_tags:
            self.title += data
        elif "body" in self._open_tags:
            clicks = self._open_tags.count("details") - self._open_tags.count("summary")
            self.texts += [""] * (clicks + 1 - len(self.texts))
            self.texts[clicks] += "".join(data.split())

    @property
    def text(self):
        return "".join(self.texts)

    def list_attribute_values(self, attribute, tag=None):
        return [
            attributes[attribute] for name, attributes in self.tags if attribute in attributes and tag in (None, name)
        ]


def with_sample_analysis(board, par="NS 620"):
    tricks = dict(zip(SEATS, (9, 3, 10, 4), strict=True))
    table = {(seat, strain): tricks[seat] for seat in SEATS for strain in STRAINS}
    return with_analysis(board, DoubleDummyAnalysis(table, par, "NS 4S="))


def test_each_hand_stands_under_its_seat_with_its_points():
    text = ParsedPage([build_played_board()]).text
    assert text.startswith("Handrecords1boardBoard7DealerSouthAllvul")
    for seat, points in {"North": 12, "East": 7, "South": 13, "West": 8}.items():
        assert f"{seat}{points}HCP{HOLDINGS[seat]}" in text


def test_the_game_trick_table_and_points_are_optional():
    board = with_sample_analysis(build_played_board())
    marks = ("HCP", "Contract", "N99999S1010101010E33333W44444ParNS620NS4♠=")

    def find_marks(**options):
        return [mark in ParsedPage([board], **options).text for mark in marks]

    assert find_marks(points=False) == [False, False, False]
    assert find_marks(game=True) == [True, True, False]
    assert find_marks(tricks=True) == [True, False, True]


def test_a_game_with_no_question_needs_no_click():
    [text] = ParsedPage([build_played_board()], game=True).texts
    assert "WestNorthEastSouth西NordØstЮг1♠Pass2NT!note1Pass4♠Xnote2PassPassPass" in text
    assert "Contract4♠XbySouthLead♦KbyWestResultDown1,9tricksScoreEW200" in text
    assert "Trick13South♠JWest♦3North♠QwinsEast♥Q" in text
    assert text.endswith("Countyourlosers.Therearefour.")


def test_each_click_shows_an_answer_and_the_game_as_far_as_the_next_question():
    first, second, third = ParsedPage(
        [with_sample_analysis(build_commented_board(TWO_QUESTIONS, note="Count."))], game=True, tricks=True
    ).texts
    assert first.endswith("1♠Pass2NT!note1Pass?12NT!Four-card♠supportQuestion:Andnow?Answer")
    assert "Par" not in first + second
    assert second.startswith("4♠.Aminimum.")
    assert "East♦5South?" in second
    assert second.endswith("Question:Whichcard?Answer")
    assert "Result" not in second
    assert third.startswith("♦2.Low.")
    assert [part for part in ("Down1", "Trick13", "Count.", "ParNS620") if part not in third] == []


def test_hidden_hands_lie_face_down_until_their_answer_is_opened():
    page = ParsedPage([build_commented_board(TWO_QUESTIONS)], game=True)
    assert page.list_attribute_values("class", "details") == [
        "hides-N hides-E hides-W",
        "hides-E hides-W",
    ]  # then dummy is down


def test_a_question_for_the_other_partner_shows_that_hand():
    board = build_commented_board(
        {1: "Question: Respond?", 3: "Question: Rebid?"}, hidden=frozenset(Seat) - {Seat.NORTH}
    )
    assert ParsedPage([board], game=True).list_attribute_values("class", "details") == [
        "hides-E hides-S hides-W",
        "hides-E hides-W",
    ]


def test_each_trick_marks_its_winner_and_its_leader():
    # West leads the ♦K to the first trick, and North wins it with the ♦A.
    trick = re.findall("<li><small>.*?</li>", ParsedPage([build_played_board()], game=True).source, re.DOTALL)[0]
    assert re.findall(r" (\w+) </span><b\b", trick) == ["North"]
    assert re.findall(r' (\w+) </span><\w+ class="lead"', trick) == ["West"]
    assert re.sub("<.*?>", "", trick) == "Trick 1 West ♦K note 3 North ♦A wins East ♦5 South ♦2"


@pytest.mark.parametrize("seats", [SEATS, VISIBLE_SEATS, (Seat.SOUTH,)])
def test_a_question_is_asked_without_the_game_option(seats):
    board = with_sample_analysis(build_commented_board(TWO_QUESTIONS))
    with_game, without_game = (
        ParsedPage([board], game=game, tricks=True, seats=seats, title="T") for game in (True, False)
    )
    assert "Question:Andnow?" in without_game.texts[0]
    assert without_game.source == with_game.source


def test_a_second_question_on_the_same_deal_is_not_dropped_as_a_duplicate():
    boards = [build_commented_board({3: f"Question: {text}"}) for text in ("First?", "Second?")]
    assert "Question:Second?" in ParsedPage(boards).text


@pytest.mark.parametrize("game", [False, True])
def test_hidden_hands_with_no_question_need_a_click(game):
    page = ParsedPage([with_sample_analysis(build_commented_board({}, note="Count."))], game=game, tricks=True)
    before, after = page.texts
    assert page.list_attribute_values("data-hidden") == ["N E W"]
    assert page.list_attribute_values("class", "details") == ["hides-N hides-E hides-W"]
    assert [text for text in ("Par", "Result", "Count.", "Trick13") if text in before] == []
    assert "ParNS620" in after
    assert ("Count." in after) is game


@pytest.mark.parametrize("hidden", [frozenset(), frozenset({Seat.EAST, Seat.WEST})])
def test_the_notes_question_comes_after_the_lead_and_before_the_play(hidden):
    before, after = ParsedPage(
        [build_commented_board({}, note="Question: Plan.\nAnswer: Duck.", hidden=hidden)], game=True
    ).texts
    assert before.endswith("Contract4♠XbySouthLead♦KbyWestQuestion:Plan.Answer")
    assert after.startswith("Duck.")
    assert after.count("Duck") == 1
    assert "Trick13" in after


@pytest.mark.parametrize("seats", [VISIBLE_SEATS, (Seat.SOUTH,)])
def test_a_handout_ends_at_its_question(seats):
    [text] = ParsedPage(
        [with_sample_analysis(build_commented_board(TWO_QUESTIONS))], game=True, tricks=True, seats=seats
    ).texts
    assert [seat for seat, holding in HOLDINGS.items() if holding in text] == ["South"]
    assert text.endswith("Pass?12NT!Four-card♠supportQuestion:Andnow?")


def _build_question_board(hands, game, step, hidden, secret):
    """Return a board with a question at `step`, and the secret in every field that a handout must omit."""
    game = with_comments(replace(game, note=secret, hidden_seats=hidden), [secret] * game.step_count)
    game = with_question(game, step, "What now?", secret)
    board = Board(
        fixed_hands=hands, dealer=game.auction.first_seat, number=3, tags=(Tag("Annotator", secret),), record=game
    )
    return with_sample_analysis(board, par=f"NS {len(secret)}0")


@given(games(), st.sets(st.sampled_from(Seat), min_size=1, max_size=3), st.booleans(), st.integers(0, 999))
def test_boards_that_differ_only_in_what_is_hidden_give_the_same_bytes(
    hands_and_game, visible_seats, follows_board, seed
):
    hands, game = hands_and_game
    rng = random.Random(seed)
    step = rng.randrange(rng.choice([game.call_count, game.step_count]))
    hidden = frozenset(SEATS) - visible_seats
    played_cards = game.play.cards[: max(0, step - game.call_count)] if game.play else ()
    public_cards = {annotated_card.card for annotated_card in played_cards} | {
        *(hands[game.dummy] if played_cards else ())
    }
    hidden_cards = [card for seat in sorted(hidden) for card in hands[seat] if card not in public_cards]
    substitutions = dict(zip(hidden_cards, rng.sample(hidden_cards, len(hidden_cards)), strict=True))
    other_hands = tuple(tuple(substitutions.get(card, card) for card in hand) for hand in hands)
    if step < game.call_count:
        calls = (*game.auction.calls[:step], AnnotatedCall(CALL_BY_NAME["PASS"]))
        truncated_game = replace(game, auction=game.auction._replace(calls=calls), contract=None, play=None)
    else:
        truncated_game = replace(game, play=game.play._replace(cards=played_cards))
    first_board = _build_question_board(hands, game, step, hidden, "Secret")
    second_board = _build_question_board(
        other_hands, replace(truncated_game, result=None), step, hidden, "Another secret"
    )
    options = {"game": True, "tricks": True, "seats": VISIBLE_SEATS if follows_board else tuple(sorted(visible_seats))}
    assert export_to_bytes([first_board], "html", **options) == export_to_bytes([second_board], "html", **options)
    assert export_to_bytes([first_board], "html", game=True) != export_to_bytes([second_board], "html", game=True)


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not on PATH.")
def test_a_browser_prints_only_the_open_answers_and_the_face_up_hands(tmp_path):
    source = ParsedPage([build_commented_board(TWO_QUESTIONS | {12: "Answer: Withheld."})], game=True).source
    (tmp_path / "quiz.html").write_text(source.replace("<details", "<details open", 1), "utf-8")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={tmp_path / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    command = ["chromium", *flags, f"--print-to-pdf={tmp_path / 'quiz.pdf'}", (tmp_path / "quiz.html").as_uri()]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    text = "".join("".join(page.extract_text() for page in PdfReader(tmp_path / "quiz.pdf").pages).split())
    assert "Aminimum." in text
    assert "Withheld" not in text
    suits = {"North": "KQ74", "East": "KJ94", "South": "AJ1085", "West": "KQJ103"}
    assert [seat for seat, ranks in suits.items() if ranks in text] == ["North", "South"]


def test_text_from_a_file_is_escaped():
    markup_text = '</title><script>alert("x")</script><img/src=x>&amp;\'<!--'
    game = build_commented_board(
        {1: markup_text, 3: f"Question: {markup_text}", 4: f"Answer: {markup_text}"},
        note=markup_text,
        players=(markup_text,) * 4,
    ).game
    calls = (game.auction.calls[0]._replace(explanation=markup_text), *game.auction.calls[1:])
    game = replace(game, auction=game.auction._replace(calls=calls))
    board = Board(fixed_hands=HANDS, tags=(Tag("Room", markup_text),), record=game)
    page = ParsedPage([board], game=True, title=markup_text)
    assert page.title == markup_text
    assert page.texts[0].count(markup_text) == 8  # the heading, four names, an explanation, the room and the question
    assert (
        page.texts[1].count(markup_text) == 9
    )  # the answer, four names, an explanation, a comment, the room and the note
    assert {"script", "img"}.isdisjoint(tag for tag, _ in page.tags)


def test_the_page_fetches_nothing_and_every_link_finds_its_board():
    page = ParsedPage(
        [build_played_board(), build_played_board(), build_ending_board(), build_played_board()._replace(number=8)],
        game=True,
    )
    assert page.list_attribute_values("id") == ["board-7", "board-7-2", "deal-3", "board-8"]
    assert page.list_attribute_values("href") == ["data:,", "#board-7", "#deal-3", "#board-8"]
    assert re.findall(r"src=|url\(|@import|<script|https?:", page.source) == []


def test_an_ending_and_a_deal_with_unknown_hands_show_what_there_is():
    text = ParsedPage(
        [build_ending_board(), Board(fixed_hands=(HANDS[0], None, None, None))], game=True, points=False
    ).text
    assert "Deal1North♠A♥K♦—♣—East♠2♥2♦—♣—South♠—♥3♦2♣—West♠K♥A♦—♣—" in text
    assert "Trick1South♦2West♠KNorth♥K" in text
    assert text.endswith(f"Deal2North{HOLDINGS['North']}NESW")


def test_another_rule_set_deals_its_own_hands():
    rules = RULE_SETS["five-card"]
    text = ParsedPage([Board(NEW_DECK)], rules=rules, points=False).text
    hands = re.findall("(?:North|East|South|West)(♠[^NESW]*)", text)
    assert [len(re.findall("10|[2-9AKQJ]", hand)) for hand in hands] == [5, 5, 5, 5]


def test_a_thousand_boards_each_have_a_link():
    page = ParsedPage([Board(NEW_DECK, number=number) for number in range(1, 1001)])
    assert page.list_attribute_values("href", "a") == [f"#board-{number}" for number in range(1, 1001)]


def test_opening_the_page_says_what_it_is():
    with pytest.raises(InputFormatError, match="this is a web page"):
        BoardReader(export_to_bytes([build_played_board()], "html"))


@pytest.mark.parametrize("name", ["club.html", "club.HTM"])
def test_the_command_writes_a_page_by_its_extension(cardtable, tmp_path, name):
    result = cardtable("shuffle", "--ordered", "--title", "Tuesday", "--seats", "N", "-o", name)
    assert (result.returncode, result.stderr) == (0, "")
    page = (tmp_path / name).read_text("utf-8")
    assert "<title>Tuesday</title>" in page
    assert re.findall("<h3>([A-Za-z]+)", page) == ["North"]
