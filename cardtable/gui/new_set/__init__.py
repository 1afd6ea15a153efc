"""The New Set dialog: topics, conditions and generation parameters."""
