"""Persistent settings. A corrupt or unknown value is treated as missing."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QSettings

from cardtable.model.seats import SEAT_BY_NAME, Vulnerability
from cardtable.workspace.preferences import ALLOWED_VALUES, Preferences
lazy from cardtable.analysis.sampling.topics import Topic
lazy from cardtable.workspace.boards.generation_parameters import PostProcessing, parse_post_processing

_MAX_RECENT_FILES = 8
_SAVED_TOPIC_GROUP_PREFIX = "topic"
_LAST_TOPIC_GROUP = "last_topic"


def _serialise_topic(group: str, topic: Topic) -> dict[str, str]:
    return {
        f"{group}/name": topic.name,
        f"{group}/conditions": topic.conditions,
        f"{group}/dealer": "" if topic.dealer is None else topic.dealer.letter,
        f"{group}/vulnerable": topic.vulnerable.value if topic.vulnerable else "",
    }


class Settings:
    def __init__(self) -> None:
        self._store = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "cardtable", "cardtable")
        self._custom_rules = ""  # as this window last read or wrote them

    def _read_string(self, key: str) -> str | None:
        value = self._store.value(key)
        return value if isinstance(value, str) else None

    def _write(self, values: dict[str, str]) -> None:
        for key, text in values.items():
            self._store.setValue(key, text)
        self._store.sync()

    def load_preferences(self) -> Preferences:
        """Return the stored preferences. Each key is a field name of `Preferences`, so a rename loses its value."""
        values: dict[str, Any] = {}
        for name, default in Preferences()._asdict().items():
            text = self._read_string(f"choices/{name}")
            allowed_values = ALLOWED_VALUES.get(
                name, (False, True) if isinstance(default, bool) else (text or default,)
            )
            values[name] = next((value for value in allowed_values if str(value) == text), default)
        preferences = Preferences(**values)
        self._custom_rules = preferences.custom_rules
        return preferences

    def save_preferences(self, preferences: Preferences) -> None:
        values = preferences._asdict()
        if not preferences.uses_custom_rules and preferences.custom_rules == self._custom_rules:
            del values["custom_rules"]  # another window may have saved newer ones
        self._custom_rules = preferences.custom_rules
        self._write({f"choices/{name}": str(value) for name, value in values.items()})

    def load_geometry(self) -> QByteArray:
        return QByteArray.fromHex((self._read_string("window/geometry") or "").encode("ascii", "ignore"))

    def save_geometry(self, geometry: QByteArray) -> None:
        self._write({"window/geometry": bytes(geometry.data()).hex()})

    def load_recent_paths(self) -> list[Path]:
        return [Path(text) for index in range(_MAX_RECENT_FILES) if (text := self._read_string(f"recent/file{index}"))]

    def add_recent_path(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.load_recent_paths()]))[:_MAX_RECENT_FILES]
        self._write({f"recent/file{index}": str(recent_path) for index, recent_path in enumerate(paths)})

    def _load_topic(self, group: str) -> Topic | None:
        conditions = self._read_string(f"{group}/conditions")
        if not conditions:
            return None
        dealer = SEAT_BY_NAME.get(self._read_string(f"{group}/dealer") or "")
        vulnerable = {member.value: member for member in Vulnerability}.get(
            self._read_string(f"{group}/vulnerable") or ""
        )
        return Topic(self._read_string(f"{group}/name") or "", conditions, dealer, vulnerable)

    def load_topics(self) -> list[Topic]:
        self._store.sync()  # another window may have saved one
        groups = sorted(group for group in self._store.childGroups() if group.startswith(_SAVED_TOPIC_GROUP_PREFIX))
        return [topic for topic in map(self._load_topic, groups) if topic and topic.name]

    def save_topics(self, topics: Sequence[Topic]) -> None:
        for group in self._store.childGroups():
            if group.startswith(_SAVED_TOPIC_GROUP_PREFIX):
                self._store.remove(group)
        values: dict[str, str] = {}
        for index, topic in enumerate(topics):
            values |= _serialise_topic(f"{_SAVED_TOPIC_GROUP_PREFIX}{index:04}", topic)
        self._write(values)

    def load_last_topic(self) -> Topic | None:
        return self._load_topic(_LAST_TOPIC_GROUP)

    def save_last_topic(self, topic: Topic) -> None:
        self._write(_serialise_topic(_LAST_TOPIC_GROUP, topic))

    def load_post_processing(self) -> PostProcessing:
        """Return the post-processing options last used in New Set."""
        return parse_post_processing(self._read_string("new_set/prepared") or "")

    def save_post_processing(self, post_processing: PostProcessing) -> None:
        self._write({"new_set/prepared": post_processing.code})

    def load_player_name(self) -> str:
        """Return the player name that the user last selected as their own in the board list."""
        return self._read_string("boards/player") or ""

    def save_player_name(self, name: str) -> None:
        self._write({"boards/player": name})

    def get_start_directory(self) -> Path:
        """Return the initial directory for file dialogs: that of the latest recent file, or the home directory."""
        return next((path.parent for path in self.load_recent_paths() if os.path.isdir(path.parent)), Path.home())  # noqa: PTH112
