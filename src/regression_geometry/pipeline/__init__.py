"""Runs the stages in order, for each thing that a user can ask for."""
