"""Builds the Windows installer; see docs/installing.md."""
