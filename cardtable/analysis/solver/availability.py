"""Detects whether a loadable DDS library is installed, and advises how to install one."""

import importlib.machinery
import importlib.util
import sys
from pathlib import Path
lazy import sysconfig

from cardtable.localization import _

_VENDOR_DIRECTORY = Path(__file__).parents[2] / "_vendor"  # the worker process puts it first in sys.path
_LIBRARY_NAMES = ("libdds.so", "libdds.dylib", "dds.dll")
_LibrarySignature = tuple[Path, int, int]
_unloadable_signatures: set[_LibrarySignature] = set()


def _read_library_signature() -> _LibrarySignature | None:
    """Return the path, size and mtime of endplay's DDS library, or None. They distinguish a reinstalled copy."""
    vendored_package = importlib.machinery.PathFinder.find_spec("endplay", [str(_VENDOR_DIRECTORY)])
    package = vendored_package or importlib.util.find_spec("endplay")
    if package is None or package.origin is None:
        return None
    for name in _LIBRARY_NAMES:
        library = Path(package.origin).with_name("_dds") / name
        try:
            stat_result = library.stat()
        except OSError:
            continue
        return library, stat_result.st_size, stat_result.st_mtime_ns
    return None


def is_installed() -> bool:
    """Return whether endplay's DDS library exists, and no worker has failed to load that copy.

    It does not load the library, because the window calls it at launch and a corrupt library can crash its host.
    """
    signature = _read_library_signature()
    return signature is not None and signature not in _unloadable_signatures


def mark_unloadable() -> None:
    """Make `is_installed` return False until the library is replaced."""
    if signature := _read_library_signature():
        _unloadable_signatures.add(signature)


def format_install_advice() -> str:
    """Return a sentence that says how to get the solver, or that this platform has no build of it."""
    if getattr(sys, "frozen", False):
        return _("run Card Table's installer again")
    if sysconfig.get_platform() == "win-arm64":
        return _("it has no build for Windows on Arm, so install Card Table with an x64 Python")
    return _("install Card Table again, with a network connection, on an x86-64 or Arm64 computer")
