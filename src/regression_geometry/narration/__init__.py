"""Narration: from what a beat says to a clip of speech with the time of every word."""
