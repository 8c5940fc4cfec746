"""What `check` says of a board: its rules in words, and the faults that only rolled marbles show."""
