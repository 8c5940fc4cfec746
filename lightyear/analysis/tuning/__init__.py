"""Changing a board as little as gives it a chosen house edge."""
