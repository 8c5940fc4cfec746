# The same wheel behind three rows of pegs, so that the house wins even against an expert.
format: 1
name: Lightyear Casino
units: cm
physics: 3d

table:
  shape: rectangle
  width: 160
  height: 260
  at: [0, -45]
  tilt: 3
  rolling_resistance: 0.01
  restitution: 0.6
  lid: 4

target: # area odds are shares of the wheel
  shape: circle
  diameter: 144

marble:
  diameter: 1.6

launcher:
  at: [0, -165]
  angle: [-10, 10]
  speed: [450, 600]

obstacles:
  - shape: circle
    diameter: 1
    restitution: 0.75
    at: [0, -115]
    grid: {columns: 10, rows: 3, spacing: [10, 8], stagger: true}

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
  yellow: {prize: 50}
  red: {prize: 0, then: game_over}
  miss: {prize: 0, then: retry}
