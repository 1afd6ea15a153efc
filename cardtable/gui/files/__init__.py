"""The commands that read and save boards: Open, Paste, Append, Save and Save As."""
