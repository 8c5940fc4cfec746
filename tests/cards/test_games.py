"""The three games: what no move may change, that each ends, and the seat in the terminal."""

import copy
import json
from random import Random

import pytest
from typer.testing import CliRunner

from lightyear.cards.baseball import CHIPS, Action, MidnightBaseball
from lightyear.cards.crazy_eights import CrazyEights
from lightyear.cards.deck import DECK, SUITS, Card, parse_card
from lightyear.cards.games import GAMES, dealer, simulate_games
from lightyear.cards.go_fish import Ask, GoFish
from lightyear.cards.table import Event
from lightyear.cli.cards import seat as card_seat
from lightyear.cli.cards.commands import app
from lightyear.files.errors import InputError

SORTED_DECK = sorted(DECK)
TABLES = [(name, players) for name, game in GAMES.items() for players in (2, 4, 6) if players in game.seats]


def stubborn(game, _):
    """Always raises, buys and draws, and never learns from an answer."""
    moves = game.moves()
    return max(moves, key=lambda move: move.chips) if isinstance(game, MidnightBaseball) else moves[-1]


STYLES = {
    "computer": lambda game, _: game.computer_move(),
    "random": lambda game, random: random.choice(game.moves()),
    "stubborn": stubborn,
}


def cards(text):
    return [parse_card(word) for word in text.split()]


def all_cards(game):
    if isinstance(game, GoFish):
        places = [*game.hands, [Card(rank, suit) for sets in game.sets for rank in sets for suit in SUITS]]
    elif isinstance(game, CrazyEights):
        places = [*game.hands, game.discards]
    else:
        places = [*game.face_down, *game.showing]
    return sorted(card for place in [game.pile, *places] for card in place)


@pytest.mark.parametrize("style", [*STYLES, "mixed"])
@pytest.mark.parametrize(("name", "players"), TABLES)
def test_nothing_is_made_or_lost_and_every_game_ends(name, players, style):
    for seed in range(100 if name == MidnightBaseball.name else 15):
        random = Random(seed)
        game = dealer(name, players, seed % 12 if name == MidnightBaseball.name else None)(random)
        styles = [STYLES.get(style) or random.choice([*STYLES.values()]) for _ in range(players)]
        for _ in range(3000):
            game.play(styles[game.seat](game, random))
            assert all_cards(game) == SORTED_DECK
            if isinstance(game, MidnightBaseball):
                assert sum(game.chips) + game.pot == players * CHIPS
                assert min(game.chips) >= 0
                assert (game.pot == 0) == bool(game.winners)
            if game.winners:
                break
        assert game.winners
        if isinstance(game, GoFish) and style == "computer":
            assert sum(map(len, game.sets)) == 13


@pytest.mark.parametrize("name", GAMES)
def test_a_view_does_not_depend_on_hidden_cards(name):
    random = Random(1)
    game = dealer(name, 4)(random)
    while not game.winners:
        other = copy.deepcopy(game)
        if isinstance(other, MidnightBaseball):
            hidden = [other.pile, *other.face_down]
        else:
            hidden = [other.pile, *(hand for seat, hand in enumerate(other.hands) if seat != other.seat)]
        pool = [card for place in hidden for card in place]
        random.shuffle(pool)
        for place in hidden:
            place[:] = [pool.pop() for _ in place]
        assert other.view() == game.view()
        game.play(game.computer_move())


@pytest.mark.parametrize("name", [GoFish.name, CrazyEights.name])
def test_the_computer_beats_random_moves(name):
    random, wins = Random(2), 0
    for _ in range(100):
        game = dealer(name, 4)(random)
        while not game.winners:
            game.play(STYLES["computer" if game.seat == 3 else "random"](game, random))
        wins += game.winners == (3,)
    assert wins > 45


def test_go_fish_goes_again_only_on_getting_the_rank():
    game = GoFish(2, Random(0))
    game.hands, game.pile = [cards("5c 7c"), cards("5d 5h Kc")], cards("2c 2d 5s")
    game.play(Ask(1, 5))
    game.play(Ask(1, 5))
    assert (game.seat, game.sets[0]) == (0, [5])
    with pytest.raises(InputError):
        game.play(Ask(1, 13))
    game.play(Ask(1, 7))
    assert game.seat == 1


def test_blocked_eights_go_to_the_fewest_points():
    game = CrazyEights(2, Random(0))
    game.hands, game.pile, game.discards, game.suit = [cards("Kc"), cards("Ac 2c")], [], cards("5h"), "h"
    game.play("pass")
    game.play("pass")
    assert game.winners == (1,)


def test_a_short_stack_wins_only_what_it_matched():
    game = MidnightBaseball(4, Random(0))
    game.face_down, game.chips[0] = [cards("Ac"), cards("Ad"), cards("Kc"), cards("Qc")], 2
    for move in (Action("turn"), Action("pass"), Action("bet", 5), *[Action("match")] * 3):
        game.play(move)
    while not game.winners:
        game.play(game.moves()[0])
    assert (game.winners, game.chips) == ((0,), [4 + 4 * 2, 24, 24, 24 + 3 * 3])


def test_simulation_shares_ties_and_repeats():
    words = ["simulate", "go-fish", "--games", "1e2", "--seed", "3", "--json"]
    odds = json.loads(CliRunner().invoke(app, words).stdout)
    assert odds["ties"] > 0
    assert sum(odds["win_probabilities"]) == pytest.approx(1)
    assert odds["win_probabilities"] == simulate_games(dealer("go-fish", 4), 100, 3).win_probabilities
    for chance, (low, high) in zip(odds["win_probabilities"], odds["win_probability_intervals"], strict=True):
        assert low < chance < high


@pytest.mark.parametrize(
    "table",
    [("snap", 4), ("go-fish", 1), ("go-fish", 4, 2), ("midnight-baseball", 3), ("midnight-baseball", 4, -1)],
)
def test_bad_tables_are_refused(table):
    with pytest.raises(InputError):
        dealer(*table)


@pytest.mark.parametrize("name", GAMES)
def test_a_mistyped_move_asks_again_and_ctrl_d_leaves(name):
    result = CliRunner().invoke(app, ["play", name, "--seed", "1"], input="zzz\n9 9 9\n[/x] ²\nhelp\n")
    assert result.exit_code == 0
    assert result.stdout.count(" > ") == 5
    assert result.stdout.endswith("You left the table.\n")


def test_a_run_of_draws_or_of_turned_cards_is_told_as_one(capsys):
    game = CrazyEights(2, Random(0))
    game.events = [Event(1, "", deed="turn", card=card) for card in cards("5c Kc")]
    game.events += [Event(1, "passed"), *[Event(1, "drew a card", "drew it", "draw")] * 3]
    card_seat._narrate(game, 0)
    assert capsys.readouterr().out == "Seat 2 turned 5♣ K♣; passed; drew 3 cards.\n"


@pytest.mark.parametrize("name", GAMES)
def test_a_person_can_type_a_whole_game(name, monkeypatch, capsys):
    def typed(_):
        move = random.choice(game.moves())
        if isinstance(move, Ask):
            return f"{move.seat + 1} {Card(move.rank, 'c').letter}"
        if isinstance(move, Action):
            return f"{move.word} {move.chips or ''}"
        return move if isinstance(move, str) else f"{move.card} {move.suit * (move.card.rank == 8)}"

    monkeypatch.setattr(card_seat, "_read_line", typed)
    for seed in range(3):
        random = Random(seed)
        game = dealer(name, 4)(random)
        card_seat.take_seat(game)
        assert capsys.readouterr().out.endswith((" won.\n", " shared the win.\n"))
