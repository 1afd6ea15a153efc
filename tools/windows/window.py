"""The script of the bundle's windowed program."""

import sys

from cardtable.__main__ import window

if __name__ == "__main__":
    sys.exit(window())
