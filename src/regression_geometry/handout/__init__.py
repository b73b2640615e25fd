"""A lecture on paper."""
