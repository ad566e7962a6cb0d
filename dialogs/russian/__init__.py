"""All that the assistant says in Russian."""
