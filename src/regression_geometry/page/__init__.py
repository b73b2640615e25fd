"""The web page beside a rendered lecture: its player, poster and descriptions of the board."""
