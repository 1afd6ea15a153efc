"""Printed pages and web pages are translated, and the text format is not."""

import re
from html import unescape
from io import BytesIO

import pytest
from pypdf import PdfReader

from cardtable.analysis.statistics.summary import evaluate_fairness, summarise_tally
from cardtable.analysis.statistics.tally import Tally
from cardtable.formats.options import VISIBLE_SEATS
from cardtable.formats.pbn.trick_tags import with_analysis
from cardtable.model.board import Tag
from cardtable.model.double_dummy import STRAINS, DoubleDummyAnalysis
from cardtable.model.review import MISTAKE, PlayError, Review
from cardtable.model.seats import SEATS, Seat
from cardtable.render.statistics.sheet import StatisticsSheet, render_pdf
from tests.lesson_boards import build_commented_board
from tests.pseudo_translation import find_untranslated_words, use_pseudo_translation
from tests.sample_boards import HANDS, build_played_board
from tests.samples import export_to_bytes

pytestmark = pytest.mark.usefixtures("qapp")
# The names and annotations of the sample game, and the notation of a pass.
BOARD_WORDS = re.findall(
    "[A-Za-z]+", "Nord Øst Four-card support A bold double Top of a sequence Draw trumps first Pass"
)
PAGE_OPTIONS = {
    "hand records": {"tricks": True},
    "lesson sheets": {"game": True, "tricks": True},
    "handout": {"game": True, "seats": VISIBLE_SEATS},
    "handout for one side": {"seats": (Seat.NORTH, Seat.SOUTH)},
}


def build_boards():
    analysis = DoubleDummyAnalysis({(seat, strain): 7 for seat in SEATS for strain in STRAINS}, "NS 90", "NS 1NT")
    board = with_analysis(build_played_board(note="1\n" * 90)._replace(tags=(Tag("Room", "1"),)), analysis)
    play_error = PlayError(0, Seat.WEST, board.game.play.cards[0].card, 1, (), MISTAKE, "1")
    return [
        board._replace(review=Review((9, 10), (play_error,))),
        build_played_board(note="")._replace(number=None, review=Review((10, 10), ())),
        *(
            build_commented_board({step: "Question: 1?", step + 1: "Answer: 2"})._replace(number=step)
            for step in (3, 8, 11)
        ),
    ]


def extract_pdf_text(data):
    return "\n".join(page.extract_text() for page in PdfReader(BytesIO(data)).pages)


@pytest.mark.parametrize("page", PAGE_OPTIONS)
def test_a_printed_page_is_translated(page):
    with use_pseudo_translation():
        text = extract_pdf_text(export_to_bytes(build_boards(), "pdf", **PAGE_OPTIONS[page]))
    assert "AJ1085" in text
    assert find_untranslated_words(text, BOARD_WORDS) == []


@pytest.mark.parametrize("page", PAGE_OPTIONS)
def test_a_web_page_is_translated(page):
    with use_pseudo_translation():
        html = export_to_bytes(build_boards(), "html", **PAGE_OPTIONS[page]).decode()
    texts = [re.sub("(?s)<style>.*</style>|<[^>]*>", " ", html), *re.findall('aria-label="([^"]*)"', html)]
    assert find_untranslated_words(unescape(" ".join(texts)), BOARD_WORDS) == []


def test_the_statistics_sheet_is_translated():
    tally = Tally()
    tally.add(HANDS)
    with use_pseudo_translation():
        summary = summarise_tally(tally)
        text = extract_pdf_text(render_pdf(StatisticsSheet("", summary, evaluate_fairness(summary)), "A4"))
    assert "4432" in text.replace("-", "")
    assert find_untranslated_words(text) == []


@pytest.mark.parametrize("target", ["text", "diagram"])
def test_plain_text_stays_english(target):
    expected = export_to_bytes(build_boards()[1:], target, game=True)
    with use_pseudo_translation():
        assert export_to_bytes(build_boards()[1:], target, game=True) == expected
