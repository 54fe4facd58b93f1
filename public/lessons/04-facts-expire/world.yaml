version: 1

facts:
  road.clear:
    description: No car is coming. One look is good for half a minute.
    layer: physical
    valid_for: 30s
    owners: [look]
  bike.ready: { description: The bike is unlocked., initial: false, owners: [unlock-bike] }
  bike.across: { description: The bike is on the far side., initial: false, owners: [ride] }

skills:
  - name: look
    description: Look both ways.
    observes: [road.clear]
    cost: low
    duration: 2s
  - name: wait
    description: Stand back while a car passes.
    preconditions: [NOT road.clear]
    idempotent: true
    duration: 5s
  - name: walk
    description: Cross the road on foot.
    preconditions: [road.clear]
    idempotent: true
    duration: 10s
  - name: unlock-bike
    description: The lock is rusty, so this takes 45 seconds.
    postconditions: [bike.ready]
    idempotent: true
    duration: 45s
  - name: ride
    description: Cross the road on the bike.
    preconditions: [road.clear, bike.ready]
    postconditions: [bike.across]
    idempotent: true
    duration: 5s
