"""The open set of boards: row order, bulk edits, generation and match scoring."""
