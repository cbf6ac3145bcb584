"""Experimental mathematics: experiment on a hidden object, then state and prove a law that it obeys."""
