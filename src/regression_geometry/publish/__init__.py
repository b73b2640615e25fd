"""Finished files: videos, captions and pages."""
