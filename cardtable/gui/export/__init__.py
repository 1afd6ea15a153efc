"""The Copy, Export and Print commands and their dialogs."""
