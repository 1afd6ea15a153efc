"""The charts of a set's statistics, for the screen, the clipboard and paper."""
