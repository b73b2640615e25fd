"""Lectures from and to other formats: publications, notebooks and Markdown."""
