"""What several families call."""
