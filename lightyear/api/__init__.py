"""The public functions and classes. The commands call these same functions.

boards.py  a board: loading, changing, saving and drawing it, and tracing one shot
odds.py    its odds, by area, by marble and against each player
stall.py   a board that is to be run for money: tuning it, its evening, and its real tallies

Each job takes a `Board`, a file's path, a shipped board's name or a dict of keys. The commands pass an open
file, and a `_progress` that draws their bar; neither is public.
"""

from lightyear.analysis.results import AreaOdds as AreaOdds
from lightyear.analysis.results import Fitting as Fitting
from lightyear.analysis.results import HouseEdge as HouseEdge
from lightyear.analysis.results import PlayerEdge as PlayerEdge
from lightyear.analysis.results import Simulation as Simulation
from lightyear.analysis.results import Skill as Skill
from lightyear.analysis.results import Tuning as Tuning
from lightyear.analysis.stall import Stall as Stall
from lightyear.analysis.tallies.comparison import Comparison as Comparison
from lightyear.api.boards import Board as Board
from lightyear.api.boards import Trace as Trace
from lightyear.api.boards import draw as draw
from lightyear.api.boards import load_board as load_board
from lightyear.api.boards import trace as trace
from lightyear.api.odds import area_odds as area_odds
from lightyear.api.odds import house_edge as house_edge
from lightyear.api.odds import roll as roll
from lightyear.api.odds import simulate as simulate
from lightyear.api.odds import skill as skill
from lightyear.api.stall import compare as compare
from lightyear.api.stall import fit as fit
from lightyear.api.stall import night as night
from lightyear.api.stall import tune as tune
from lightyear.board.problems import BoardError as BoardError
