"""Deal analysis without Qt: conditions, constrained sampling, statistics, the double-dummy solver and play review."""
