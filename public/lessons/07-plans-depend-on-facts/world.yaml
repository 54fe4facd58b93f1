# Four ways to get to school.
version: 1
goal: [at.school]

facts:
  bus.running: { description: The buses are running., initial: true }
  taxi.free: { description: A taxi is waiting at the corner., initial: true, valid_for: 2m }
  road.dry: { description: The road is dry enough to cycle on., initial: true, valid_for: 10m }
  bag.packed: { description: The books are in the bag., initial: false, owners: [pack-bag] }
  helmet.on: { description: The helmet is on., initial: false, owners: [wear-helmet] }
  at.school: { description: You have arrived., initial: false, owners: [take-bus, cycle, take-taxi, walk] }

skills:
  - { name: pack-bag, postconditions: [bag.packed], cost: 1 }
  - { name: wear-helmet, postconditions: [helmet.on], cost: 1 }
  - { name: take-bus, preconditions: [bag.packed, bus.running], postconditions: [at.school], cost: 2 }
  - { name: cycle, preconditions: [bag.packed, helmet.on, road.dry], postconditions: [at.school], cost: 3 }
  - { name: take-taxi, preconditions: [bag.packed, taxi.free], postconditions: [at.school], cost: 8 }
  - { name: walk, preconditions: [bag.packed], postconditions: [at.school], cost: 9 }
