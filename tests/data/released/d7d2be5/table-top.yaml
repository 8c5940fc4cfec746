# The Lightyear wheel on a 2 by 4 ft sheet, for toy prizes. An expert beats the house.
# The house keeps about 29% from a casual player. An expert, who shoots past the nails for the
# outer green hole at angle 11.5 and speed 144, turns the edge to about -23%.
format: 1
name: Table-top Lightyear
units: cm
physics: 3d

table:
  shape: rectangle
  width: 61
  height: 122
  tilt: 4 # an 8.5 cm block under the far end
  restitution: 0.6

target: # area odds are shares of the wheel
  shape: circle
  diameter: 56
  at: [0, 25]

marble:
  diameter: 1.6

launcher:
  at: [0, -55]
  angle: [-12, 12]
  speed: [130, 180]

obstacles:
  - shape: circle # 3 mm nails, which spoil a straight shot
    diameter: 0.3
    restitution: 0.75
    at: [0, -15]
    grid: {columns: 5, rows: 2, spacing: [6, 6], stagger: true}

slots: # hole saws of 76, 51 and 32 mm
  - shape: circle
    diameter: 7.6
    at: [0, 25]
    ring: {radius: 22, count: 8, start: 22.5}
    outcome: [red, green, red, yellow, yellow, red, green, red]
  - shape: circle
    diameter: 5.1
    at: [0, 25]
    ring: {radius: 11, count: 6, start: 30}
    outcome: [green, yellow, green, green, yellow, green]
  - shape: circle
    diameter: 3.2
    at: [0, 25]
    outcome: jackpot

rules:
  stake: 2
  turns: 3
  retry_limit: 2 # a miss is rolled again, up to twice a turn

outcomes: # a prize is what the toy costs the stall
  jackpot: {prize: 8, label: Teddy bear}
  green: {prize: 1, label: Yo-yo}
  yellow: {prize: 0.50, label: Sticker}
  red: {prize: 0, then: game_over}
  miss: {prize: 0, then: retry}
