"""The Qt user interface, with a package for each feature. The table draws a Scene; commands call the workspace."""
