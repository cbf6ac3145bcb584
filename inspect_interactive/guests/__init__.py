"""Players from outside Inspect: a person at the terminal or in a browser, or an agent over MCP."""
