"""The reader and writer of Bridge Base Online's LIN format, and of its hand-viewer links."""
