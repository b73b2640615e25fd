"""Descriptions of the script format, made from its models: a JSON Schema and a manual."""
