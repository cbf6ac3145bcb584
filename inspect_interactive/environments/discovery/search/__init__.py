"""How the reference finds hypotheses that fit. Effort is counted in steps, never in seconds, so that play repeats."""
