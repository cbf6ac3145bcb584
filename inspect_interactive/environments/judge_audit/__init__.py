"""A model acts as the judge, on items whose right verdict is known."""
