"""Lightyear."""
