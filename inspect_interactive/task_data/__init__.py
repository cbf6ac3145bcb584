"""From instances to Inspect samples, and the bundled scenario files."""
