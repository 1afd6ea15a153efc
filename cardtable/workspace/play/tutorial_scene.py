"""Adds the text of How to Play to a MiniBridge scene."""

from cardtable.engine.card_play.player_state import PlayerState
from cardtable.localization import N_, _, ngettext
from cardtable.model.calls import BOOK_TRICKS, Strain
from cardtable.model.game import Game
from cardtable.model.minibridge import GAME_BIDS, count_side_points
from cardtable.model.play import Position
from cardtable.model.seats import Seat, Vulnerability
from cardtable.model.viewpoint import Viewpoint
from cardtable.workspace.play.replay import Replay
from cardtable.workspace.play.tutorial_advice import advise_card, format_advice
from cardtable.workspace.play.tutorial_board import TutorialPage
from cardtable.workspace.scene import LessonAction, LessonScene, Outcome, Scene, ScoreCard

_CONTRACT_BID = GAME_BIDS[Strain.SPADES]
_PAGE_TEMPLATES = {
    TutorialPage.PARTNERS: N_("Bridge is played by two pairs. You are South, and North is your partner."),
    TutorialPage.POINTS: N_("First count your points: ace 4, king 3, queen 2, jack 1. You have {points}."),
    TutorialPage.DECLARER: N_(
        "Everyone says their points. Your side has more, {side_points} of the 40, and its stronger hand takes charge: "
        "you are the declarer."
    ),
    TutorialPage.DUMMY: N_("Your partner's cards go face up. They are the dummy, and you play them as well as yours."),
    TutorialPage.TRICKS: N_(
        "A trick is one card from each player. The highest card of the first suit played wins it, and aces are high."
    ),
    TutorialPage.TRUMPS: N_(
        "Declarer may make one suit trumps, which beat all other suits. You and dummy have ten spades: ideal trumps."
    ),
    TutorialPage.LEAD: N_("You need 10 of the 13 tricks. West, on your left, plays the first card: the lead."),
}


def _format_trick_result(position: Position) -> str:
    """Return who won the latest trick of `position`, or "" if the user has played a card since."""
    if not position.tricks or any(
        position.trick.get_player(index).is_north_south for index in range(len(position.trick.cards))
    ):
        return ""
    trick = position.tricks[-1]
    winner = trick.find_winner(position.trumps)
    if winner.is_north_south and position.count_tricks_won(winner) == BOOK_TRICKS + _CONTRACT_BID.level:
        return _("That is your tenth trick! Each extra one scores too.")
    template = {Seat.SOUTH: _("Your {card} won the trick."), Seat.NORTH: _("Dummy's {card} won the trick.")}.get(
        winner, _("{seat}'s {card} won the trick.")
    )
    return template.format(seat=winner.display_name, card=trick.cards[(winner - trick.leader) % 4])


def _format_score(game: Game) -> str:
    assert game.result is not None
    score = game.compute_score(Vulnerability.NONE) or 0
    if score > 0:
        template = ngettext(
            "You took {count} trick and score {score}: 30 for each after the sixth, and 300 for game.",
            "You took {count} tricks and score {score}: 30 for each after the sixth, and 300 for game.",
            game.result,
        )
    else:
        template = ngettext(
            "You took {count} trick and needed 10, so they score {score}: 50 for each that is missing.",
            "You took {count} tricks and needed 10, so they score {score}: 50 for each that is missing.",
            game.result,
        )
    return template.format(count=game.result, score=abs(score))


def _build_score_card(game: Game, match_card: ScoreCard) -> ScoreCard:
    """Return `match_card` without the other table, and with the calculation of the score of `game`."""
    is_made = (game.compute_score(Vulnerability.NONE) or 0) > 0
    headline, outcome = (_("You made your game"), Outcome.WIN) if is_made else (_("You fell short"), Outcome.LOSS)
    return ScoreCard(headline, match_card.rows[:1], (_format_score(game),), outcome)


def add_tutorial_text(scene: Scene, view: Viewpoint, replay: Replay) -> Scene:
    """Return `scene` with the text for the position of `replay`, and with the advised move preselected."""
    play, position, page, lesson = scene.play, view.position, replay.tutorial_page, LessonScene()
    assert play
    if play.score_card:
        play = play._replace(score_card=_build_score_card(view.game, play.score_card))
        text = _("That is MiniBridge: bridge without the bidding. Click Next hand to play one on your own.")
    elif not replay.is_in_progress:
        return scene
    elif page is not None:
        points = view.announced_points
        text = _(_PAGE_TEMPLATES[page]).format(
            points=points[Seat.SOUTH], side_points=count_side_points(points, Seat.SOUTH)
        )
        lesson = LessonScene(action=LessonAction.NEXT_PAGE, prompt=_("Or press Enter."))
        if page < TutorialPage.DECLARER:
            scene, play = scene._replace(announced_points=()), play._replace(turn=None)
    elif position is None:
        text = _("Now set your goal. A game scores more than a part-score, and you are strong: click ♠ 10 tricks.")
        play = play._replace(call_options={_CONTRACT_BID: play.call_options[_CONTRACT_BID]}, hinted_move=_CONTRACT_BID)
    else:
        lesson = LessonScene(verdict=_format_trick_result(position))
        if not replay.is_user_turn:
            text = scene.comments or ("" if position.is_over else _("The others play in turn, clockwise."))
        elif play.hinted_move:
            text = scene.comments
        else:
            state = PlayerState(view)
            advice = advise_card(state)
            text, play = format_advice(advice, state), play._replace(hinted_move=advice.card)
    return scene._replace(play=play, lesson=lesson, comments=text, event=_("How to Play"), number=None, goal_lines=())
