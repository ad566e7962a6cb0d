"""What the query language knows of Russian: words, their forms, numbers, units and dates."""
