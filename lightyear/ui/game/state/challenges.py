"""The ladder of challenges, each of which teaches one idea, and the crowd that comes to the last."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

JACKPOTS, MOST_SHOTS, SHOTS_BEFORE_HINT = 3, 30, 6
GAMES = 10
ANY_SCORE = -(10**9)
GUESSED_MARBLES = 300
PRICES = tuple(map(Decimal, range(100, 501, 50)))
CROWD = {"casual": 60, "novice": 20, "regular": 14, "expert": 6}
SHARP_GAMES = 3
SHARP_PLAYERS = ("regular", "expert")


@dataclass(frozen=True)
class Challenge:
    """`marks` are the scores that earn one, two and three stars. Falling marks mean that less is better."""

    key: str
    task: Literal["line", "games", "guess", "night"]
    title: str
    board: str
    player: str
    brief: str
    idea: str
    marks: tuple[int, int, int]

    def merit(self, score: float) -> float:
        return score if self.marks[0] < self.marks[2] else -score

    def stars(self, score: float | None) -> int:
        return 0 if score is None else sum(self.merit(score) >= self.merit(mark) for mark in self.marks)


LADDER = (
    Challenge(
        "jackpot-line",
        "line",
        "Find the jackpot line",
        "lightyear",
        "expert",
        f"Hit the jackpot {JACKPOTS} times, in as few shots as you can. You have a steady hand.",
        "A marble is not a dart. The jackpot is a tiny part of the area, but one line leads straight to it.",
        (MOST_SHOTS, 12, 5),
    ),
    Challenge(
        "beat-the-house",
        "games",
        "Beat the house",
        "lightyear",
        "regular",
        f"Play {GAMES} games and finish ahead. Your hand is shakier now, so look for a safer aim.",
        "The house edge depends on who plays. This board gains from random shots, and loses to skill.",
        (1, 500, 1200),
    ),
    Challenge(
        "casino",
        "games",
        "Now try the casino",
        "lightyear-casino",
        "expert",
        f"The same wheel, behind pegs. Play {GAMES} games with the steadiest hand, and keep all you can.",
        "Pegs turn skill back into luck. You can win on a lucky night, but in the long run the house does.",
        (ANY_SCORE, -300, 1),
    ),
    Challenge(
        "busiest-slot",
        "guess",
        "Guess the busiest slot",
        "pegs",
        "casual",
        f"The slots are all the same size. Which will take the most of {GUESSED_MARBLES} random marbles? "
        "It scores 100 points, and a slot that takes half as many scores 50.",
        "Equal areas do not mean equal chances. The launcher, the pegs and the walls steer a marble.",
        (ANY_SCORE, 55, 75),
    ),
    Challenge(
        "be-the-house",
        "night",
        "Be the house for a night",
        "lightyear",
        "casual",
        f"Set the price for {sum(CROWD.values())} visitors. The higher it is, the more walk past. "
        f"Regulars and experts play {SHARP_GAMES} games each, but only if they expect to win.",
        "The house lives on the average of its crowd. A few sharp players can take what all the others lose.",
        (1, 2500, 4500),
    ),
)


def who_plays(price: Decimal, payouts: Mapping[str, float], seed: int) -> list[str]:
    """The player of each of a night's games. `payouts` is what each sharp player expects from a game."""
    chance, visits = random.Random(seed), []
    for player, count in CROWD.items():
        for _ in range(count):
            if player in SHARP_PLAYERS:
                visits.append([player] * SHARP_GAMES * (payouts[player] > price))
            elif chance.uniform(float(PRICES[0]), float(PRICES[-1])) >= price:
                visits.append([player])
    chance.shuffle(visits)
    return [player for visit in visits for player in visit]
