"""The page on which people play. It is plain HTML forms, which also work without its one small script."""
