"""The seeded generator of English and Chinese questions. docs/corpus.md describes its files."""
