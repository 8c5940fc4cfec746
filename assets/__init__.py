"""Data files that ship with Lightyear."""
