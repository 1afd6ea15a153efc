"""Statistics of a set's points, shapes and fits, compared with their expectations under a fair shuffle."""
