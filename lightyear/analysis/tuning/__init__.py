"""Changing a board as little as gives it a chosen house edge.

There is one loop, in tuner.py: propose a board, score it on common random numbers, and confirm the best on
fresh shots. If those disagree with the score, it is corrected and the search goes on.

goal.py        what is asked for, and the one score: how far a board's figures fall short of that
stages.py      which searches to run, and for how long
knobs.py       what a search may turn, with pegs.py, winning.py and hole_sizes.py
annealing.py   proposes boards by turning the knobs, by simulated annealing
guards.py      rules out those that nobody would want
money.py       gives each of them its prizes or stake, by root finding, and rounds those by beam search
estimates.py   finds their figures quickly, on common random numbers
confirming.py  finds the best one's figures on fresh shots
advice.py      finds by trials what would meet a goal that was not met
"""
