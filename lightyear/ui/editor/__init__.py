"""The editor: a board that is drawn by hand, with its house edge in view.

The modules here hold its state and its commands, and `editor_screen` puts the folders together.

stage/    the board, its rulers and its overlays
panels/   the bars and panels round it
dialogs/  questions, files and long jobs
"""
