"""Constrained dealing: counts the deals that match some conditions, and samples uniformly from them."""
