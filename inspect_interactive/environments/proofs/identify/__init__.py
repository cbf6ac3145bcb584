"""The `identify` track: a hidden mathematical object, probed at a cost."""
