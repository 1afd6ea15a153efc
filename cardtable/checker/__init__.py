"""Checks the output of a student's program for one of the three exercises."""
