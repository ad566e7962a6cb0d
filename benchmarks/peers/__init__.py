"""Other programs that do a part of Zavhoz's work, measured beside it. Each is optional."""
