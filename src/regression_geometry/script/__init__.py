"""The script: from YAML to a checked lecture whose parts remember where they were written."""
