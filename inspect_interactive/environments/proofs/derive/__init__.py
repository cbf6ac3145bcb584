"""The `derive` track: a multi-step problem, and a judge who rules on claims about its intermediate quantities."""
