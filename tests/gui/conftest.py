import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings
from PySide6.QtWidgets import QApplication

from tests.gui.app_driver import AppDriver


@pytest.fixture
def launch_app(qtbot, tmp_path):
    """A function that starts the application with isolated settings. A window left open fails the test."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    QApplication.clipboard().clear()
    drivers = []

    def start_app(*paths):
        drivers.append(AppDriver(qtbot, tmp_path, *paths))
        return drivers[-1]

    yield start_app
    for driver in drivers:
        driver.close()
    QApplication.clipboard().clear()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert [window for window in QApplication.topLevelWidgets() if window.isVisible()] == []


@pytest.fixture
def driver(launch_app):
    return launch_app()
