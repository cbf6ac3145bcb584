"""Reading the files and datasets that users bring."""
