"""The commands by which a team teaches its assistant: lessons, the log, review, the corpus and fine-tuning."""
