"""The board: its frozen model, and its file from opening to saving.

Here are the model, its keys, limits and colours, the problems that it can have, and loading.

geometry/  outlines, and where every slot and obstacle lies
checks/    whether the parts fit together
text/      YAML as text: parsing it, and splicing edits into it
reading/   from parsed text to the model
writing/   from a changed model back to the user's text
changing/  changed copies of a board, for the editor and the tuner
drawings/  a board from an SVG or a DXF
"""
