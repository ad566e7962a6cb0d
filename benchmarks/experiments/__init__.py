"""The experiments of the two papers, one module each. `benchmarks/papers.py` runs them."""
