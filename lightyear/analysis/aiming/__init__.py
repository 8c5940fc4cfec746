"""The best aims of players who aim, and the house edge against each player.

An aim is an angle, a speed and, if the launcher has a line, a place on it. A player's hand misses its aim by
a normal error, the wobble. The search is Monte Carlo optimisation, in these steps:

stratified_sample.py   rolls shots in every cell of a grid of launches, and counts where they land
smoothing.py           blurs the counts by a player's wobble, which gives each slot's chance at every aim
backward_induction.py  finds from those chances the best aim in each state of a game, from the last turn back
confidence_bounds.py   puts an upper confidence bound on what any other aim could pay
search.py              adds shots where that bound is too high, until it is close to the best, and then
                       refines the best aims on a finer grid
players.py             measures each player's edge on fresh shots, which had no part in choosing the aims

A steady hand can shoot like a shaky one, and a patient player can wait through free retries. So the house's
worst case is whichever of them does best, which `players.py` names.

To add a player who differs only in steadiness, add a name and a wobble to `WOBBLES` in physics/launches.py.
Every step here follows that table. A player who chooses aims in another way, such as always going for the
jackpot, needs a `Strategy` (analysis/shots/strategy.py), which holds the aims and a policy that chooses among
them; with one aim the policy is `Policy.by_turn([0] * turns)`. Add the name to `PLAYERS`, beside `WOBBLES`,
and the strategy to those that `search_aims` returns. A player with none, like "casual", shoots at random.
"""
