"""The card tables. Only the command line imports this package."""
