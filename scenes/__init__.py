"""The Manim scene classes of the bundled lectures: one statistical construction each."""
