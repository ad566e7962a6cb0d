"""The seeded generator of training sentences. docs/corpus.md describes its files."""
