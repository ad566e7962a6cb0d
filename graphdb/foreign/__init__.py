"""What the query language knows of English and Chinese: their words, numbers and dates, and names across languages."""
