"""What runs in a peer's own environment. It may be Python 3.10, and has none of Zavhoz's dependencies."""
