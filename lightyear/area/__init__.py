"""Odds by area: a board to chances, as if the marble were a dart."""
