version: 1
description: Does it still deliver if the camera is wrong one time in five and the door shuts behind it?
runs: 100
retries: 1
truth:
  user.location: study
changes:
  - { when: [door == open], after: 12s, set: [door = closed] }
  - { ramp: battery, by: -1, per: 5s, min: 0 }
sensors:
  camera_1: { fact: user.location, period: 5s, accuracy: 80%, dropout: 10% }
  wifi: { fact: user.location, period: 15s, accuracy: 60%, delay: 2s }
  camera_2: { fact: door, period: 10s, accuracy: 80% }
  power_service: { fact: battery, period: 10s, noise: 0.5 }
skills:
  pick-up-parcel: { failure_rate: 5%, jitter: 4s }
  deliver: { jitter: 3s }
expect:
  - always: [battery > 0]
  - { eventually: [parcel.delivered], within: 4m }
  - success_rate: 50%
