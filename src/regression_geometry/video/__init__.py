"""From pictures of the board to segments of H.264."""
