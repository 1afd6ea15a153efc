"""The open set's statistics, as charts."""
