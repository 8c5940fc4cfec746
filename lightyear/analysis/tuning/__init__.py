"""Changing a board as little as gives it a chosen house edge.

tuner.py runs the stages in turn, until one meets the goal (goal.py):

money.py                       scales the prizes or the stake by root finding, and rounds them by beam search
thresholds.py, recolouring.py  move a paytable's lines and the slots' outcomes, by simulated annealing
geometry.py                    turns sizes, places, tilt and launcher (knobs.py)

Candidates are scored on common random numbers (scoring.py), and the best on fresh shots (confirming.py).
"""
