"""The table widget, its animations, and the commands that deal and show the hands."""
