"""The marble: launches go into an engine, and landings come out.

Here are what all engines share: their protocol, choosing one, launches, batches, compiling, and the laws
of free rolling and of how a shot ends.

course/  the board as tables in metres, which every engine reads
flat/    the laws of a marble that stays on the table, with a folder for each engine that follows them
solid/   the 3D engine, whose marble spins, skids and hops
"""
