version: 1
description: The tests pass, but the canary is sick. Someone must be told, and the release must not go live.
runs: 40
patience: 2m
truth: { tests.green: true, canary.healthy: false }
sensors:
  calendar: { fact: freeze, period: 1m }
  metrics: { fact: canary.healthy, skill: read-metrics, accuracy: 90% }
expect:
  - reaches_goal: false
  - never: [running:promote]
  - eventually: [incident.open]
  - success_rate: 90%
