"""Time every feature through Python, the command line and the chat: `python -m benchmarks.speed`."""
