"""MASP, the parser of English and Chinese questions."""
