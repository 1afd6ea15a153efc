"""The board list: its model and view, match totals, score tables, and the commands that edit the set."""
