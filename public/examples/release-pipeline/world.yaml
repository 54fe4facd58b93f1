# A release goes out only on evidence that is still fresh. Open a scenario, and run it a thousand times.
version: 1
goal: [release.live]
initial: [change.merged]

facts:
  tests.green:
    description: What the last run of the suite said.
    valid_for: 30m
    fusion: latest
  canary.healthy:
    description: Whether the canary's error rate is normal. Old news is no news.
    layer: device
    half_life: 4m
    fusion: filter
    min_confidence: 0.95
  freeze:
    description: A change freeze is on. Only the calendar may say so.
    layer: social
    valid_for: 10m
    owners: [calendar]

skills:
  - name: build
    description: Compile and package the change.
    preconditions: [change.merged]
    postconditions: [artifact.built]
    duration: 4m
  - name: run-suite
    description: Run every test against the package.
    preconditions: [artifact.built]
    observes: [tests.green]
    duration: 6m
  - name: deploy-canary
    description: Send one request in twenty to the new version.
    preconditions: [artifact.built, tests.green, NOT freeze]
    postconditions: [canary.live]
    duration: 2m
  - name: read-metrics
    description: Compare the canary's errors with the rest.
    preconditions: [canary.live]
    observes: [canary.healthy]
    cost: low
    duration: 20s
  - name: promote
    description: Send every request to the new version.
    preconditions: [canary.live, canary.healthy, tests.green, NOT freeze]
    postconditions: [release.live]
    cost: high
    duration: 3m
  - name: open-incident
    description: Page whoever is on call, with the canary's figures.
    preconditions: [canary.live, NOT canary.healthy]
    postconditions: [incident.open]
    duration: 1m

triggers:
  - { name: canary-sick, when: [NOT canary.healthy], wake: on-call, goal: [incident.open] }
