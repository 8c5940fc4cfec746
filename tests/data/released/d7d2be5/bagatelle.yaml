# Up a lane, round an arch and down into cups of nails. The house wins even against an expert.
# The house keeps about 27% from a casual player. An expert, who pulls the plunger right back to
# speed 140, cuts the edge to about 16%.
format: 1
name: Bagatelle
units: cm
physics: 3d

table:
  shape: rectangle
  width: 36
  height: 66
  top_radius: 18
  tilt: 12 # a 13.7 cm block under the arch
  restitution: 0.55

marble:
  diameter: 1.6

launcher: # a plunger: the player chooses only how hard
  at: [17, -30]
  angle: 0
  speed: [125, 140]

obstacles:
  - shape: rail # the side of the lane
    points: [[15.5, -33], [15.5, 14]]
    thickness: 0.6
  - shape: circle # 3 mm nails, which scatter the marble
    diameter: 0.3
    restitution: 0.75
    at: [-1.5, 17]
    grid: {columns: 6, rows: 3, spacing: [4.5, 4], stagger: true}
  - &cup # seven nails round the lower side of a hole
    shape: circle
    diameter: 0.3
    restitution: 0.75
    at: [-1.5, 4]
    ring: {radius: 2.5, count: 7, start: 80, sweep: 200}
  - {<<: *cup, at: [-11, -3]}
  - {<<: *cup, at: [8, -3]}
  - {<<: *cup, at: [-1.5, -11]}
  - {<<: *cup, at: [-11, -19]}
  - {<<: *cup, at: [8, -19]}

slots: # a 38 mm hole in each cup
  - &hole {shape: circle, diameter: 3.8, at: [-1.5, 4], outcome: 0.50}
  - {<<: *hole, at: [-11, -3], outcome: 1}
  - {<<: *hole, at: [8, -3], outcome: 0.50}
  - {<<: *hole, at: [-1.5, -11], outcome: 2}
  - {<<: *hole, at: [-11, -19], outcome: 1}
  - {<<: *hole, at: [8, -19], outcome: 1}

rules:
  stake: 2
  turns: 4

outcomes:
  2: {color: crimson}
  1: {color: goldenrod}
  0.50: {color: teal}
