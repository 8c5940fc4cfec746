"""The jobs that join chances to payouts, and the public results that they give.

shots/    rolling a run of shots, counting them, and their files
aiming/   the best aim, and the edge against each player
tallies/  real shots that someone counted
checking/ what `check` says of a board
as_built/ the range of the edge over the boards that may really be built
tuning/   changing a board to a chosen edge
fitting/  moving uncertain values until the model gives the tallies
live/     figures for a window, worked out in a helper process
"""
