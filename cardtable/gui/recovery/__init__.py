"""Autosave of unsaved changes, and their recovery after a crash."""
