"""Card Table. The names in __all__ are its whole Python interface; see docs/python-api.md."""

lazy from cardtable.api import DealError, deal, shuffle

__all__ = ["DealError", "deal", "shuffle"]
