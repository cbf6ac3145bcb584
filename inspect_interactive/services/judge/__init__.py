"""The model judge: how it is asked, read and counted."""
