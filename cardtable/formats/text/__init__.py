"""Readers and writers of plain text: decks, labelled hands, diagrams, and one-line deals."""
