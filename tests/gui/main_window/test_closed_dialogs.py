"""A closed dialog is freed, so that memory use does not grow over time."""

import gc
import weakref

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from tests.samples import build_pbn_game


def is_freed_on_closing(driver):
    dialog = weakref.ref(driver.dialog)
    driver.dialog.reject()
    driver.wait_until_idle()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    return dialog() is None


@pytest.mark.parametrize("keys", ["Ctrl+Shift+N", "Ctrl+Shift+B", "Ctrl+Shift+T", "Ctrl+F", "Ctrl+E", "Ctrl+P", "F1"])
def test_a_closed_dialog_is_freed(driver, keys):
    driver.open_text_as_file(build_pbn_game(1) + build_pbn_game(2))
    driver.press_keys(keys)
    assert is_freed_on_closing(driver)
