"""Drafts from Markdown notes and notebooks."""
