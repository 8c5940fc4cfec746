"""A board as one web page. What is written by hand for it, in assets/web/, only draws and takes input.

translation.py  turns plain Python arithmetic into JavaScript
kernels.py      names what is translated: the engines, a hand's wobble, the rules and the table's perspective
picture.py      paints a table with the desktop game's own painter
board_data.py   gathers all that the page needs to know of one board
page.py         puts these together in one file
"""
