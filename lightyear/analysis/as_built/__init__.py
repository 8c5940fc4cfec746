"""The edge of the board that really gets built, which is never quite the one in the file.

unknowns.py     the values that a builder gets a little wrong, from the board's `uncertainty`
drilling.py     holes and pegs that are each a little off their marks
builds.py       draws many such boards, which are the builds
ranges.py       rolls them, and finds the range of their edges and its causes
percentiles.py  takes the luck of the shots out of that range
best_player.py  finds the best aims anew on some of them
study.py        puts these together for the commands

A fit (analysis/fitting/) moves the same unknowns. Builds are then drawn from what its tallies leave open.
"""
