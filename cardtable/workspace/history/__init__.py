"""The finished hands against the computer: their files, and the results over time."""
