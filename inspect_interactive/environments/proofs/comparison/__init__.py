"""Levels 6 to 10 of `identify`, `derive` and `certify`, where every reply is less, equal or greater."""
