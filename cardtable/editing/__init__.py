"""Edits to a board and its game, and parsers for typed hands and calls, with no Qt and no workspace."""
