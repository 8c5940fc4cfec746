"""The table as the player sees and hears it, put together from its parts."""

import math

import numpy as np
import pygame
from pygame import FRect, Rect, Surface, Vector2

from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import Point, can_roll
from lightyear.physics.launches import Aim
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, lettering
from lightyear.ui.game.outcomes import MOOD_COLORS, outcome_colors, result_words
from lightyear.ui.game.state.control import Control
from lightyear.ui.game.state.flight import Flight
from lightyear.ui.game.state.session import Session, ShotResult
from lightyear.ui.game.state.shower import Shower
from lightyear.ui.game.table.art import CASE_WIDTH, bulbs_of, draw_table, slant_of
from lightyear.ui.game.table.counts import PILES_HEIGHT, Counts
from lightyear.ui.game.table.effects import Effects
from lightyear.ui.game.table.launchers import draw_guide, draw_launcher
from lightyear.ui.game.table.marbles import MarbleSprite, draw_dart, draw_shower
from lightyear.ui.game.table.paths import Paths
from lightyear.ui.game.table.view import View
from lightyear.ui.game.table.wheel import Wheel
from lightyear.ui.projection import Projection, fit
from lightyear.ui.sounds import PEG_NOTES, Sounds

_RESULT_SECONDS, _JACKPOT_SECONDS = 1.8, 3.2
_PULL_ROOM = 22


class Scene:
    def __init__(self, session: Session, control: Control, shower: Shower, sounds: Sounds) -> None:
        board = self._board = session.board
        self._session, self._control, self._shower, self._sounds = session, control, shower, sounds
        self.effects, self.counts, self.paths = Effects(board), Counts(board), Paths()
        self._wheel = Wheel(board) if control.kind == "spin" else None
        self._marble, self._loaded = MarbleSprite(), MarbleSprite()
        self.view = View(board, Surface((1, 1)), Projection((0, 0), (0, 0), 1), 1)
        self._bulbs: list[Vector2] = []
        self._colors = outcome_colors(board)
        self._piles_top, self._pegs_rung = 0.0, 0
        self._stage, self._landed_at = FRect(), 0.0
        # Seconds into the last shot, while it is being shown again.
        self.replay_time: float | None = None

    @property
    def is_replaying(self) -> bool:
        return self.replay_time is not None

    def paint(self, still: Canvas, stage: FRect) -> None:
        """All that changes only with the window's size."""
        board, has_piles, self._stage = self._board, self.counts.has_piles, stage
        room = stage.inflate(-2 * CASE_WIDTH, -2 * CASE_WIDTH - 14)
        room.height -= PILES_HEIGHT if has_piles else _PULL_ROOM * (self._control.kind == "plunger")
        if self._control.is_pulled and math.cos(math.radians(sum(self._control.launcher.angle) / 2)) < 0:
            room = room.move_to(top=room.top + _PULL_ROOM, height=room.height - _PULL_ROOM)
        projection = fit(lay_out(board).table.bounds, still.place(room), slant_of(board))
        draw_table(still.surface, still.place(stage.inflate(8, 16)), board, projection, still.scale)
        self.view = View(board, still.surface, projection, still.scale)
        self._bulbs = bulbs_of(board, projection, still.scale)
        self._piles_top = projection.pixel[1] / still.scale + CASE_WIDTH + 14

    def launched(self) -> None:
        self._pegs_rung = 0
        self._sounds.play("launch", 0.5 + self._control.power / 2)

    def follow(self, flight: Flight, start: float, end: float) -> None:
        """Ring and light what the marble struck between two times."""
        if self._wheel and self._wheel.follow(flight, end):
            self._sounds.play("rim", 0.4)
        knocks = [moment for moment in flight.between(start, end) if moment.event in ("bounce", "skip")]
        if not knocks:
            return
        board = self._board
        if board.physics == "3d":  # a hop dies away in many small knocks, and so must its sound
            knock = max(knocks, key=flight.blow)
            volume = 1.5 * flight.blow(knock) * board.metres_per_unit
        else:
            knock = knocks[0]
            volume = 0.25 + math.hypot(knock.velocity_x, knock.velocity_y) * board.metres_per_unit
        if self.effects.strike(np.array([(each.x, each.y) for each in knocks]), rings=True):
            self._sounds.play(f"peg{self._pegs_rung % PEG_NOTES}", 0.15 + volume)  # a rising scale
            self._pegs_rung += 1
        else:
            self._sounds.play("bounce" if knock.event == "bounce" else "rim", volume)
        self.effects.burst((knock.x, knock.y), theme.ICE, min(5, round(20 * volume)), 110, 0.3)

    def landed(self, flight: Flight) -> None:
        result = self._session.last
        assert result
        self.paths.add(np.array([(each.x, each.y) for each in flight.path]), theme.GOLD)
        self._landed_at = self.effects.clock
        self._sounds.play(result.mood)
        if result.mood == "jackpot":
            self.effects.burst(self._spot(result), None, 170, 620, 2.8)
        if result.mood in ("win", "jackpot"):
            self.effects.burst(self._spot(result), MOOD_COLORS[result.mood], 40, 280, 1.0)

    def advance(self, seconds: float, pace: float) -> None:
        """Marbles keep the `pace`, and lights their own time."""
        self.effects.advance(seconds)
        landed = self._shower.advance(seconds * pace)
        for path in self._shower.just_played:
            self.paths.add(path.points, theme.ICE)
        for path in landed[:8]:
            if path.slot and not self._wheel:
                color = self._colors[self._session.outcome_of_slot[path.slot].name]
                self.effects.burst(tuple(path.points[-1].tolist()), color, 2, 90, 0.35)

    def _spot(self, result: ShotResult) -> Point:
        """Where a shot is seen to end. A wheel has brought that under its pointer."""
        if self._wheel:
            left, _, right, top = lay_out(self._board).target.bounds
            return (left + right) / 2, top - 0.08 * (right - left)
        return result.end.x, result.end.y

    def draw(self, canvas: Canvas, hint: Aim | None, *, counts: bool, piles: bool, aims: bool) -> None:
        """Without `aims` the launcher stands empty, since the player may not shoot."""
        session, control, effects, flight = self._session, self._control, self.effects, self._session.flight
        view = self.view = View(self._board, canvas.surface, self.view.projection, canvas.scale)
        time = session.clock if self.replay_time is None else self.replay_time
        result, age = None if self.is_replaying else session.last, effects.clock - self._landed_at
        if result and age >= (_JACKPOT_SECONDS if result.mood == "jackpot" else _RESULT_SECONDS):
            result = None
        is_won = result and result.mood in ("win", "jackpot")
        effects.draw_lamps(view, self._bulbs, MOOD_COLORS[result.mood] if result and is_won else None)
        effects.draw_pegs(view)
        positions = self._shower.positions()
        effects.strike(positions, rings=False)
        if self._wheel:
            lit = flight.last.slot if flight and flight.is_over(time) else 0
            self._wheel.draw(view, self.counts.figures(session) if counts else {}, lit)
            positions = self._wheel.carried(positions)
        draw_shower(view, positions)
        if self.counts.has_piles and piles:
            self.counts.draw_piles(canvas, view, session, self._piles_top)
        elif counts and not self._wheel and not (result and result.mood == "jackpot"):
            self.counts.draw_tags(canvas, view, session)
        if can_roll(self._board):
            is_loaded = aims and not (session.is_rolling or self.is_replaying)
            if is_loaded and hint:
                draw_guide(view, control, hint, theme.MINT, None)
            if is_loaded and session.player != "casual" and (control.is_drawn or not control.grip):
                draw_guide(view, control, control.aim, theme.WHITE, effects.clock)
            draw_launcher(view, control, self._loaded, loaded=is_loaded, twang=time if flight else 9)
        effects.draw_sparks(view)
        if result:
            self._draw_result(canvas, result, age)
        if flight and control.kind == "dart":
            draw_dart(view, flight, time)
        elif flight and not self._wheel:
            self._marble.draw_flight(view, flight, time)

    def _draw_result(self, canvas: Canvas, result: ShotResult, age: float) -> None:
        """Words that rise beside the slot, and never over it."""
        view, stage, words = self.view, self._stage, result_words(self._board, result)
        color, slot, is_jackpot = MOOD_COLORS[result.mood], result.end.slot, result.mood == "jackpot"
        hit = Rect(0, 0, 24 * view.unit, 24 * view.unit).move_to(center=view.pixel(self._spot(result)))
        if self._wheel:
            hit.height = view.pixel((self._board.target or self._board.table).at).y - hit.top
        elif slot:
            for loop in view.slot_loops(slot):
                pygame.draw.lines(view.surface, color, True, loop, round(3 * view.unit))
                pygame.draw.aalines(view.surface, theme.WHITE, True, loop)
            if view.slot_box(slot).height < 0.4 * stage.height * view.unit:
                hit = view.slot_box(slot)
        pop = min(1.0, 0.5 + age / 0.3) + 0.15 * math.sin(min(age / 0.3, 1) * math.pi)
        size, height = round((30 if result.mood in ("win", "jackpot") else 21) * pop), 0.0
        if is_jackpot:
            swell = min(1.0, age / 0.25, (_JACKPOT_SECONDS - age) / 0.5)
            if not self._wheel:
                self.effects.draw_rays(view, Vector2(hit.center), 0.6 * math.hypot(*hit.size), swell)
            height = 70 * pop
        width = lettering(words, canvas.pixels(size), color, True).width / canvas.scale + 28
        plate = FRect(0, 0, min(max(width, 380 * pop * is_jackpot), stage.width), 1.5 * size + height)
        # Clear of a jackpot's rays, of a wheel's hub, and of a launcher beside a marble that missed.
        gap = (44 if self._wheel or not slot else 150 if is_jackpot else 8) + 14 * min(age, 1)
        plate.midbottom = hit.centerx / view.unit, hit.top / view.unit - gap
        if plate.top < stage.top or self._wheel or (is_jackpot and hit.centery < stage.centery * view.unit):
            plate.top = hit.bottom / view.unit + gap
        plate.clamp_ip(stage)
        if is_jackpot:
            view.glow(Vector2(plate.center) * view.unit, 420 * view.unit, theme.GOLD, 0.8)
        canvas.panel(plate, theme.NIGHT, color, alpha=235, radius=16)
        if is_jackpot:
            y = plate.top + 0.6 * height
            canvas.text("JACKPOT", plate.centerx, y, round(56 * pop), color, "center", bold=True)
            for side in (plate.left + 34 * pop, plate.right - 34 * pop):
                canvas.icon("star", side, y, 36 * pop, color)
        y, ink = plate.bottom - (0.9 if is_jackpot else 0.75) * size, theme.WHITE if is_jackpot else color
        canvas.text(words, plate.centerx, y, size, ink, "center", bold=True, width=plate.width - 16)
