"""Text, numbers and tables as people save them, and writes that are whole or not at all."""
