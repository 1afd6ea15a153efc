"""Draws cards, the table and hand records with QtGui. There are no widgets here."""
