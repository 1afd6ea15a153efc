"""Accessible text that describes the table to a screen reader."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel, QWidget

from cardtable.localization import N_, _, ngettext, pgettext
from cardtable.model.calls import DOUBLE, PASS, Bid, Call, Strain
from cardtable.model.viewpoint import Face
from cardtable.render.table.geometry import Rect
from cardtable.text_formatting import join_sentences
from cardtable.workspace.scene import Scene, SeatScene, Stage

_RANK_NAMES = {"A": N_("ace"), "K": N_("king"), "Q": N_("queen"), "J": N_("jack")}


def describe_card(face: Face) -> str:
    if face is None:
        return _("a card face down")
    rank = _(_RANK_NAMES[face.rank_label]) if face.rank_label in _RANK_NAMES else face.rank_label
    # Translators: a card as a screen reader speaks it, such as "ace of spades" or "10 of hearts".
    return _("{rank} of {suit}").format(rank=rank, suit=face.suit.display_name)


def describe_call(call: Call) -> str:
    if call is PASS:
        return pgettext("spoken call", "pass")
    if not isinstance(call, Bid):
        return pgettext("spoken call", "double") if call is DOUBLE else pgettext("spoken call", "redouble")
    templates = {
        Strain.CLUBS: ngettext("{level} club", "{level} clubs", call.level),
        Strain.DIAMONDS: ngettext("{level} diamond", "{level} diamonds", call.level),
        Strain.HEARTS: ngettext("{level} heart", "{level} hearts", call.level),
        Strain.SPADES: ngettext("{level} spade", "{level} spades", call.level),
        Strain.NO_TRUMPS: ngettext("{level} no trump", "{level} no trumps", call.level),
    }
    return templates[call.strain].format(level=call.level)


def describe_seat(scene: Scene, seat: SeatScene) -> str:
    """Return the title and the cards of `seat`, or "" while the spread deck covers the seats."""
    if scene.stage is Stage.SPREAD:
        return ""
    title = seat.title.replace(" · ", ", ")
    if seat.seat is scene.dealer:
        title = _("{seat}, dealer").format(seat=title)
    if scene.stage is Stage.WAITING:
        return _("{seat}: no cards yet").format(seat=title)
    if not seat.is_known:
        return _("{seat}: hand not known").format(seat=title)
    if seat.is_hidden:
        template = ngettext("{seat}: hidden, {count} card", "{seat}: hidden, {count} cards", len(seat.faces))
        return template.format(seat=title, count=len(seat.faces))
    cards = [
        _("{card} (wrong)").format(card=card) if index in seat.wrong_indices else card
        for index, card in enumerate(map(describe_card, seat.faces))
    ]
    best_card_text = _("best card {card}").format(card=describe_card(seat.best_card)) if seat.best_card else ""
    return f"{title}: " + "; ".join(filter(None, [", ".join(cards) or _("no cards"), best_card_text, seat.points]))


def describe_centre(scene: Scene) -> str:
    """Return a description of the centre of the table: the deck, the trick or the compass."""
    if scene.stage is Stage.SPREAD:
        return _("The deck from the top: {cards}").format(cards=", ".join(map(describe_card, scene.deck)))
    if not scene.play:
        return join_sentences(*scene.dealing_lines, scene.best_card_caption, scene.hint)
    descriptions = [
        ngettext("{seat} has {count} point", "{seat} has {count} points", points).format(
            seat=seat.seat.display_name, count=points
        )
        for seat, points in zip(scene.seats, scene.announced_points, strict=False)
    ]
    last_trick = scene.play.visible_last_trick
    for trick, winner in [last_trick] if last_trick else scene.play.tricks[-1:]:
        cards = (f"{trick.get_player(i).display_name} {describe_card(card)}" for i, card in enumerate(trick.cards))
        template = _("The last trick: {cards}") if last_trick else _("Trick {number}: {cards}")
        descriptions.append(template.format(number=len(scene.play.tricks), cards=", ".join(cards)))
        if winner is not None:
            descriptions.append(_("{seat} wins it").format(seat=winner.display_name))
    return join_sentences(*descriptions, scene.play.turn_text, " ".join(scene.goal_lines))


def describe_table(scene: Scene) -> str:
    seats = [] if scene.stage is Stage.WAITING else [describe_seat(scene, seat) for seat in scene.seats]
    verdict = scene.lesson.verdict if scene.lesson else ""
    return "\n".join(filter(None, [*seats, describe_centre(scene), verdict, scene.comments]))


def post_announcement(widget: QWidget, text: str) -> None:
    """Make an active screen reader speak `text` immediately."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class AccessibleRegion(QLabel):
    """A transparent label that exposes a region of the painted table to screen readers."""

    def __init__(self, table: QWidget) -> None:
        super().__init__(table)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def configure(self, rect: Rect, accessible_text: str) -> None:
        self.setGeometry(QRectF(*rect).toRect())
        self.setAccessibleName(accessible_text)
        self.setVisible(bool(accessible_text))
