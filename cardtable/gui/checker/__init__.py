"""The Check tab, which checks a student's program output for an exercise."""
