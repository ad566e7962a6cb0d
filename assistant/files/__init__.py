"""Files in and out.

An import goes one way: `commands` → `reading` (bytes to sheets) → `header` (which column is which) → `groups` (which
rows are goods) → `rows` (cells to values) → `importing` (one transaction) → `report`. An export is `exporting`.
"""
