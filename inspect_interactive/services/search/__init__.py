"""Keyword search, and the modes of the tasks that search and ask."""
