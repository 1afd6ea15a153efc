import pytest
from PySide6.QtCore import QLibraryInfo


@pytest.mark.parametrize("fact", [f"Qt {QLibraryInfo.version().toString()} ", "LGPL", "https://code.qt.io"])
def test_about_gives_qts_version_licence_and_source(driver, fact):
    driver.trigger_menu("Help > About")
    assert fact in driver.dialog.text()
