"""The four hands as lines of text, compact enough to fit under a list of decks."""

from PySide6.QtCore import QEvent

from cardtable.gui.deck.rich_text import RichTextBuilder
from cardtable.gui.deck.rich_text_view import RichTextView
from cardtable.gui.widgets.text_colours import build_text_colours
from cardtable.localization import _
from cardtable.workspace.scene import Scene


class HandLinesView(RichTextView):
    def __init__(self) -> None:
        self._scene: Scene | None = None
        super().__init__(_("Hands"))
        self.setPlaceholderText(_("The hands appear here after the deal."))

    def show_scene(self, scene: Scene | None) -> None:
        self._scene = scene
        if scene and scene.hands_text:
            colours = build_text_colours(self.palette(), scene.four_colours)
            self.set_blocks([RichTextBuilder(scene, colours, self.font().family()).build_hands_by_line()])
        else:
            self.set_blocks([])

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange and self._scene:
            self.show_scene(self._scene)
        super().changeEvent(event)
