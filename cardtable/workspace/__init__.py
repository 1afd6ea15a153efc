"""Application state without Qt: the current board, the open set, edits and undo history."""
