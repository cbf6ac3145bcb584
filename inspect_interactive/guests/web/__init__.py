"""The page on which people play. It is plain HTML forms, and runs no script."""
