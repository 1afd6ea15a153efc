"""Draws the table, for the window and for a picture alike."""
