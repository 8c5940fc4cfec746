"""The marble: its laws, the engines that follow them, and batches of shots."""
