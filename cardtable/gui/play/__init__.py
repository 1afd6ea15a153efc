"""Play mode's commands, toolbar, side panel and background tasks."""
