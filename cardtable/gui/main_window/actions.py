"""Builds Qt actions, menus and shortcuts from `Command` and `Menu` declarations."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from cardtable.gui.main_window.jobs import JobManager
from cardtable.gui.main_window.shortcuts import (
    IS_MACOS,
    build_key_sequence,
    find_shifted_shortcut,
    format_native_shortcut,
)
from cardtable.gui.widgets.basics import find_field_with_selection
from cardtable.localization import _, install_shortcut_formatter


class Command(NamedTuple):
    text: str  # translated
    run: Callable[[], object]  # may return a Flow
    shortcuts: str = ""  # separated by spaces
    name: str = ""  # the key in `ActionRegistry.by_name`, for a toolbar or a context menu
    is_enabled: Callable[[], object] | None = None
    is_checked: Callable[[], bool] | None = None
    get_label: Callable[[], str] | None = None  # replaces `text` at each refresh
    group: str = ""  # commands of one group are mutually exclusive
    keeps_animation_running: bool = False
    is_in_menu: bool = True  # if False, it has only a shortcut, which the help dialog lists
    is_visible: Callable[[], object] | None = None  # a hidden command's shortcut is disabled
    role: QAction.MenuRole = QAction.MenuRole.TextHeuristicRole  # selects its menu on macOS


class Menu(NamedTuple):
    text: str  # translated
    entries: Sequence[Command | Menu | None]  # None is a separator
    populate: Callable[[QMenu], None] | None = None  # adds dynamic entries before the menu is shown
    is_visible: Callable[[], object] | None = None

    def iter_commands(self) -> Iterator[Command]:
        """Yield every command of this menu and its submenus, including shortcut-only commands."""
        for entry in self.entries:
            if isinstance(entry, Menu):
                yield from entry.iter_commands()
            elif entry:
                yield entry


_TEXT_FIELD_KEYS = ("Ctrl+V", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Y")


def _get_menu_text(command: Command) -> str:
    """Return the action's text. On macOS, Qt assigns the Paste role, which native dialogs need, by exact text."""
    if IS_MACOS and command.shortcuts == "Ctrl+V":
        return _("&Paste")
    return command.text


class ActionRegistry(QObject):
    command_executed = Signal()

    def __init__(self, window: QWidget, jobs: JobManager, before_command: Callable[[], None]) -> None:
        super().__init__(window)
        install_shortcut_formatter(format_native_shortcut)
        self._window = window
        self._jobs = jobs
        self._before_command = before_command
        self._groups: dict[str, QActionGroup] = {}
        self._conditional_menus: list[tuple[Callable[[], object], QMenu]] = []
        self.command_actions: list[tuple[Command, QAction]] = []
        self.by_name: dict[str, QAction] = {}
        self.menus: list[Menu] = []

    def populate_menu_bar(self, menu_bar: QMenuBar, menus: list[Menu]) -> None:
        self.menus = menus
        for menu in menus:
            self._add_menu(menu_bar, menu)

    def _add_menu(self, parent: QMenu | QMenuBar, definition: Menu) -> None:
        menu = QMenu(definition.text, parent)
        parent.addMenu(menu)
        if definition.is_visible:
            self._conditional_menus.append((definition.is_visible, menu))
        if definition.populate:
            menu.aboutToShow.connect(partial(definition.populate, menu))
        for entry in definition.entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Menu):
                self._add_menu(menu, entry)
            elif (action := self._create_action(entry)) and entry.is_in_menu:
                menu.addAction(action)

    def _create_action(self, command: Command) -> QAction:
        action = QAction(_get_menu_text(command), self)
        if command.shortcuts:
            action.setShortcuts([build_key_sequence(shortcut) for shortcut in command.shortcuts.split()])
            # Add it to the window too, so that shortcuts work in full screen, where the menu bar is hidden.
            self._window.addAction(action)
        action.setCheckable(command.is_checked is not None)
        action.setMenuRole(command.role)
        action.setIconVisibleInMenu(False)
        if command.group:
            if command.group not in self._groups:
                self._groups[command.group] = QActionGroup(self)
            self._groups[command.group].addAction(action)
        action.triggered.connect(lambda: self._run(command))
        self.command_actions.append((command, action))
        if command.name:
            self.by_name[command.name] = action
        return action

    def _run(self, command: Command) -> None:
        if not command.keeps_animation_running:
            self._before_command()
        self._jobs.run(command.run)
        self.command_executed.emit()

    def refresh(self) -> None:
        for is_visible, menu in self._conditional_menus:
            menu.menuAction().setVisible(bool(is_visible()))
        for command, action in self.command_actions:
            if command.is_visible:
                action.setVisible(bool(command.is_visible()))
            if command.is_enabled:
                action.setEnabled(bool(command.is_enabled()))
            if command.is_checked:
                action.setChecked(command.is_checked())
            if command.get_label:
                action.setText(command.get_label())

    def trigger_shifted_shortcut(self, event: QKeyEvent) -> None:
        """Trigger the action whose shortcut the unhandled `event` would match with Shift on AZERTY, if any."""
        key_sequence = find_shifted_shortcut(event)
        for _command, action in self.command_actions:
            if key_sequence and key_sequence in action.shortcuts():
                action.trigger()

    def install_shortcut_filter(self, *fields: QWidget) -> None:
        for field in fields:
            field.installEventFilter(self)

    def eventFilter(self, _field: QObject, event: QEvent) -> bool:
        """Give the window's shortcuts priority over a text field, which on X11 would consume Ctrl+D and Ctrl+E."""
        if event.type() is not QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if event.matches(QKeySequence.StandardKey.Copy) and find_field_with_selection():
            event.accept()
            return True
        key_sequence = QKeySequence(event.keyCombination())
        is_unmodified = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        key_name = key_sequence.toString(QKeySequence.SequenceFormat.PortableText)
        if key_name in _TEXT_FIELD_KEYS or (is_unmodified and key_name not in ("PgUp", "PgDown")):
            return False
        return any(
            key_sequence in action.shortcuts() for _command, action in self.command_actions if action.isEnabled()
        )
