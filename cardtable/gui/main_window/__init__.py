"""The main window: menus, toolbar, side panel, status bar, settings and job scheduling."""
