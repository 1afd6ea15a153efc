"""The double-dummy trick table, as a side panel and as a full-screen overlay."""
