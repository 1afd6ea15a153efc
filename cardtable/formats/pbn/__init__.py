"""Portable Bridge Notation 2.1. Its tags also store the metadata of boards from every other format."""
