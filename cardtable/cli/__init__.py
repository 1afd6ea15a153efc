"""The deal, shuffle, check and stats commands. They load Qt only to draw a PDF or a picture."""
