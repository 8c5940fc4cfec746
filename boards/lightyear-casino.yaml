# The same wheel behind four rows of pegs, so that the house wins even against an expert.
# Built with care, it will keep 23% to 33% from casual players, and 3% to 16% from the best player.
format: 1
name: Lightyear Casino
units: cm
physics: 3d

table:
  shape: rectangle
  width: 160
  height: 330
  at: [0, -80]
  tilt: 2
  rolling_resistance: 0.01
  restitution: 0.6
  lid: 4

target: # area odds are shares of the wheel
  shape: circle
  diameter: 144

marble:
  diameter: 1.6

launcher:
  at: [0, -235]
  angle: [-8, 8]
  speed: [270, 330]

obstacles:
  - shape: circle
    diameter: 1
    restitution: 0.75
    at: [0, -95]
    grid: {columns: 16, rows: 4, spacing: [10, 8], stagger: true}
  - {shape: circle, diameter: 3, restitution: 0.75, at: [0, -55]} # a post in the way into the wheel
  - {shape: circle, diameter: 6, restitution: 0.75, at: [0, -12]} # and one that guards the jackpot

slots:
  - shape: trapezoid
    bases: [27, 42]
    height: 20
    ring: {radius: 55, count: 8, start: 22.5}
    outcome: [red, green, red, yellow, yellow, red, green, red]
  - shape: circle
    diameter: 12
    ring: {radius: 26, count: 6, start: 30}
    outcome: [green, yellow, green, green, yellow, green]
  - shape: circle
    diameter: 10
    outcome: jackpot

rules:
  stake: 200
  turns: 3

outcomes:
  jackpot: {prize: 400}
  green: {prize: 200}
  yellow: {prize: 60}
  red: {prize: 0, then: game_over}
  miss: {prize: 0, then: retry}
