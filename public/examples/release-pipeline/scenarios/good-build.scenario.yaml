version: 1
description: The change is sound, the build machine is not, and a freeze starts while the tests run.
runs: 40
retries: 2
limit: 2h
patience: 5m
truth: { tests.green: true, canary.healthy: true, freeze: false }
changes:
  - { at: 8m, set: [freeze] }
  - { at: 25m, set: [NOT freeze] }
sensors:
  calendar: { fact: freeze, period: 1m }
  metrics: { fact: canary.healthy, skill: read-metrics, accuracy: 90% }
skills:
  build: { failure_rate: 15%, jitter: 1m }
  deploy-canary: { failure_rate: 5% }
expect:
  - { skill: read-metrics, before: promote }
  - { eventually: [release.live], within: 1h }
  - success_rate: 90%
