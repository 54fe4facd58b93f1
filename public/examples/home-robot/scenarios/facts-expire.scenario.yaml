version: 1
description: The robot sees the door open, then charges for a minute. The reading expires, so it looks again.
runs: 100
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
  - success_rate: 70%
