"""Play mode: replaying a record, trying other lines, quizzes, and games against the computer."""
