"""The conversation: choosing a parse, questions, confirmations, replies and the log of turns."""
