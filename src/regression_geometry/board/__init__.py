"""The picture as a pure function of the frame number, in pixels of a 1920x1080 frame."""
