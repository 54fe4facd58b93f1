version: 1
description: The same morning, but no fact ever expires. The robot drives into a door that it saw open a minute ago.
runs: 100
lifetimes: { "*": never }
truth:
  user.location: study
  door: open
  battery: 15
changes:
  - { about_every: 1m, set: [door = closed] }
sensors:
  # Each reports once, at the start.
  camera_2: { fact: door, period: 1h }
  power_service: { fact: battery, period: 1h }
expect:
  # Low on purpose: compare it with facts-expire.
  - success_rate: 10%
