"""Text to program: the models, their corpora, training and evaluation."""
