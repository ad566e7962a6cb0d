"""The hierarchy-aware parser of Russian."""
