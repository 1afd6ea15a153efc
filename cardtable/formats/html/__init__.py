"""HTML export: boards as one self-contained web page with no script."""

# The reader recognises an exported page by this prefix, and rejects it.
PAGE_PREFIX = (
    '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<meta name="generator" content="Card Table">'
)
