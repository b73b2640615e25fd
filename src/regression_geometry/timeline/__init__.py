"""The timeline: when every beat, word and action happens."""
