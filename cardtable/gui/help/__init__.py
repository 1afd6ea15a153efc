"""The Help menu: keys, examples and About."""
