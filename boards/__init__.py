"""The shipped boards."""
