"""The `logic` track: a hidden world, questioned with propositional claims."""
