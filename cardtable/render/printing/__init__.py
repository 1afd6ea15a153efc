"""Draws hand records, lesson sheets and handouts, for a printer or a PDF."""
