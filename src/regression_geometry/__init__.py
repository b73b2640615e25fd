"""Narrated maths lectures from a YAML script. docs/architecture.md explains the stages."""
