"""The side panel's first tab: the deck editor, and the hands as text."""
