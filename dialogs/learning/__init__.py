"""Learning from use: the log's signals, taught phrases, review, the team's corpus and its own models."""
