"""The publication format: JSON that holds a transcript and tells of the board in words."""
