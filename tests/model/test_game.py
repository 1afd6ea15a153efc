from dataclasses import FrozenInstanceError, replace

import pytest
from hypothesis import given, settings

from cardtable.model.auction import AnnotatedCall, Auction
from cardtable.model.calls import PASS, PASSED_OUT, Contract, Risk, Strain
from cardtable.model.cards import CARD_BY_CODE, Suit
from cardtable.model.game import EMPTY_GAME, Game, Transcript
from cardtable.model.play import AnnotatedCard, Play
from cardtable.model.result_formatting import format_contract, format_margin, format_result, format_score
from cardtable.model.seats import Seat, Vulnerability
from tests.games import DOUBLED_AND_DOWN, SAMPLE_GAMES, build_auction, build_play, games
from tests.samples import parse_cards

N, E, S, W = Seat
HANDS, AUCTION, PLAY = DOUBLED_AND_DOWN.hands, DOUBLED_AND_DOWN.auction, DOUBLED_AND_DOWN.play
PLAY_WITHOUT_LAST_CARD = PLAY._replace(cards=PLAY.cards[:51])
FOUR_HEARTS = Contract(4, Strain.HEARTS, declarer=W)
FOUR_SPADES_DOUBLED = Contract(4, Strain.SPADES, Risk.DOUBLED)
SPADE_ENDING = Contract(0, Strain.SPADES)


@pytest.mark.parametrize("sample", SAMPLE_GAMES, ids=lambda sample: sample.contract)
def test_calls_and_cards_give_the_contract_result_and_score(sample):
    game = sample.game.with_derived_fields(sample.hands)
    assert (game.contract.code, game.contract.declarer) == (sample.contract, sample.declarer)
    assert (game.result, game.compute_score(sample.vulnerable)) == (sample.result, sample.score)
    assert game.is_played_out(sample.hands)


@pytest.mark.parametrize(
    ("declared_contract", "auction", "play", "declarer"),
    [
        (FOUR_SPADES_DOUBLED, AUCTION, None, N),
        (FOUR_SPADES_DOUBLED, AUCTION, Play(W, Suit.SPADES), N),  # a lead out of turn
        (FOUR_SPADES_DOUBLED, None, Play(W, Suit.SPADES), S),
        (FOUR_SPADES_DOUBLED, None, None, None),
        (FOUR_SPADES_DOUBLED._replace(declarer=S), AUCTION, PLAY, S),
        (FOUR_SPADES_DOUBLED._replace(declarer=N), None, Play(W, Suit.SPADES), N),
        (Contract(3, Strain.SPADES), AUCTION, None, None),
        (SPADE_ENDING, None, PLAY, None),  # anyone may be on lead in an ending
    ],
)
def test_a_stated_contract_stands_and_gets_its_declarer_from_the_rest(declared_contract, auction, play, declarer):
    game = Game(auction=auction, contract=declared_contract, play=play).with_derived_fields(HANDS)
    assert game.contract == declared_contract._replace(declarer=declarer)


def test_nothing_is_derived_from_an_incomplete_game():
    for game in (EMPTY_GAME, Game(auction=build_auction(N, "1C P P")), Game(play=PLAY)):
        assert game.with_derived_fields(HANDS) == game
    assert Game(auction=AUCTION, play=PLAY_WITHOUT_LAST_CARD).with_derived_fields(HANDS).result is None


@pytest.mark.parametrize("result", [0, 10])
def test_a_stated_result_stands(result):
    assert Game(auction=AUCTION, play=PLAY, result=result).with_derived_fields(HANDS).result == result


def test_an_ending_is_counted():
    hands = (parse_cards("HA"), parse_cards("S2"), parse_cards("H3"), parse_cards("H4"))
    game = Game(contract=SPADE_ENDING._replace(declarer=W), play=build_play(N, Suit.SPADES, "HA S2 H3 H4"))
    assert game.with_derived_fields(hands).result == 1


@pytest.mark.parametrize(
    ("declarer", "scores"),
    [
        (N, [420, 620, 420, 620]),
        (S, [420, 620, 420, 620]),
        (E, [-420, -420, -620, -620]),
        (W, [-420, -420, -620, -620]),
    ],
)
def test_the_score_is_north_souths_and_follows_declarers_vulnerability(declarer, scores):
    game = Game(contract=FOUR_HEARTS._replace(declarer=declarer), result=10)
    assert [game.compute_score(Vulnerability(name)) for name in ("None", "NS", "EW", "All")] == scores


@pytest.mark.parametrize(
    ("contract", "result", "vulnerable", "score"),
    [
        (PASSED_OUT, None, None, 0),
        (FOUR_HEARTS, 0, Vulnerability.NONE, 500),
        (None, 10, Vulnerability.ALL, None),
        (FOUR_HEARTS, None, Vulnerability.ALL, None),
        (FOUR_HEARTS, 10, None, None),
        (FOUR_SPADES_DOUBLED, 10, Vulnerability.ALL, None),
        (SPADE_ENDING._replace(declarer=S), 3, Vulnerability.ALL, None),
    ],
)
def test_a_score_is_given_only_where_it_is_known(contract, result, vulnerable, score):
    assert Game(contract=contract, result=result).compute_score(vulnerable) == score


def test_comments_come_in_order_and_without_explanations():
    auction = Auction(N, (AnnotatedCall(PASS, comment="Timid"), AnnotatedCall(PASS, explanation="forcing")))
    play = Play(
        E,
        None,
        (
            AnnotatedCard(CARD_BY_CODE["S2"], explanation="fourth best"),
            AnnotatedCard(CARD_BY_CODE["SA"], comment="Hasty"),
        ),
    )
    assert list(Game(auction=auction, play=play).iter_comments()) == ["Timid", "Hasty"]
    assert list(EMPTY_GAME.iter_comments()) == []


def test_rotation_moves_every_field_that_names_a_seat():
    game = Game(("n", "e", "s", "w"), AUCTION, FOUR_HEARTS, PLAY, 9, "North errs", frozenset({N, E}))
    assert game.rotate(1) == Game(
        ("w", "n", "e", "s"),
        Auction(S, AUCTION.calls),
        Contract(4, Strain.HEARTS, declarer=N),
        Play(S, Suit.SPADES, PLAY.cards),
        9,
        "North errs",
        frozenset({E, S}),
    )
    assert EMPTY_GAME.rotate(1) == EMPTY_GAME


@settings(max_examples=20)
@given(games())
def test_a_rotated_game_has_the_same_outcome_for_the_other_side(hands_and_game):
    hands, game = hands_and_game
    rotated_game = game.rotate(1)
    assert (
        Game(auction=rotated_game.auction, play=rotated_game.play).with_derived_fields((hands[3], *hands[:3]))
        == rotated_game
    )
    assert rotated_game.compute_score(Vulnerability.EW) == -game.compute_score(Vulnerability.NS)
    assert rotated_game.rotate(1).rotate(1).rotate(1) == game


class FakeTranscript(Transcript):
    def _parse_game(self):
        return DOUBLED_AND_DOWN.game


def test_a_transcript_is_read_once_and_completed():
    transcript = FakeTranscript(HANDS, E, line_number=3)
    game = transcript.game
    assert game.result == 9
    assert game is transcript.game
    assert game.transcript is transcript
    with pytest.raises(FrozenInstanceError):
        game.result = 10


def test_equality_ignores_the_transcript_and_line_number():
    game = FakeTranscript(HANDS, E, line_number=3).game
    assert game == replace(game, transcript=None)
    assert game.transcript == FakeTranscript(HANDS, E, line_number=40)


@pytest.mark.parametrize(
    ("contract", "text"),
    [
        (None, ""),
        (PASSED_OUT, "Passed out"),
        (FOUR_HEARTS, "4♥ by West"),
        (FOUR_SPADES_DOUBLED, "4♠X"),
        (Contract(3, Strain.NO_TRUMPS, Risk.REDOUBLED, N), "3NTXX by North"),
        (SPADE_ENDING, "♠ trumps"),
        (Contract(0, Strain.NO_TRUMPS, declarer=S), "No trumps, South declares"),
    ],
)
def test_format_contract(contract, text):
    assert format_contract(contract) == text


@pytest.mark.parametrize(
    ("contract", "tricks", "margin", "text"),
    [
        (FOUR_HEARTS, 10, "=", "Made, 10 tricks"),
        (FOUR_HEARTS, 11, "+1", "Made +1, 11 tricks"),
        (FOUR_HEARTS, 9, "−1", "Down 1, 9 tricks"),
        (FOUR_HEARTS, 0, "−10", "Down 10, 0 tricks"),
        (SPADE_ENDING, 1, "1", "1 trick"),
    ],
)
def test_format_result(contract, tricks, margin, text):
    assert format_margin(contract, tricks) == margin
    assert format_result(Game(contract=contract, result=tricks)) == text


@pytest.mark.parametrize(("contract", "result"), [(None, 9), (PASSED_OUT, 0), (FOUR_HEARTS, None)])
def test_a_missing_result_formats_as_empty(contract, result):
    assert format_result(Game(contract=contract, result=result)) == ""


def test_a_score_names_the_side_that_gains():
    assert [format_score(score) for score in (420, -100, 0, None)] == ["NS 420", "EW 100", "", ""]
