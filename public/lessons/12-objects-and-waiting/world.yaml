# One errand in the home of the example Whole home: wash the towels, and take them to Ben.
version: 2

objects:
  room: [hall, kitchen, living, study, laundry, garage]
  door: [study, laundry, garage]

goal: [towels == delivered]

facts:
  robot.at: { description: The room that the robot is in., values: room, fusion: latest, initial: hall }
  battery: { description: "Charge left, in percent.", type: number, initial: 100 }
  ben.at: { description: Nobody has seen Ben yet., values: [kitchen, living, study], fusion: latest }
  towels: { values: [in-washer, carried, delivered], fusion: latest, initial: in-washer }
  "shut:{door}": { description: The door is shut., fusion: latest, initial: true }

initial:
  - link:hall:kitchen
  - link:kitchen:hall
  - link:kitchen:living
  - link:living:kitchen
  - link:hall:study
  - link:study:hall
  - link:hall:laundry
  - link:laundry:hall
  - link:hall:garage
  - link:garage:hall

skills:
  - name: go
    description: Drive to the next room.
    for: { from: room, to: room }
    preconditions: ["robot.at == {from}", "link:{from}:{to}", "NOT shut:{to}", battery >= 10]
    postconditions: ["robot.at = {to}", battery -= 10]
    cost: low
    duration: 1m
  - name: open
    description: Open a door from the hall.
    for: { door: door }
    preconditions: [robot.at == hall, "shut:{door}"]
    postconditions: ["NOT shut:{door}"]
    cost: low
    duration: 20s
  - name: charge
    description: Stay on the dock in the hall until the battery is full.
    preconditions: [robot.at == hall]
    postconditions: [battery = 100]
    idempotent: true
    cost: high
    duration: 10m
  - name: start-washer
    description: Switch the loaded washer on.
    preconditions: [robot.at == laundry]
    postconditions: [washer.on]
    cost: low
    duration: 20s
  - name: unload
    description: Take the clean towels out.
    preconditions: [robot.at == laundry, washer == finished]
    postconditions: [towels = carried]
    cost: low
    duration: 2m
  - name: find-ben
    description: With the towels in hand, call out and listen for where the answer comes from.
    preconditions: [towels == carried]
    observes: [ben.at]
    cost: low
    duration: 20s
  - name: give
    description: Hand the towels to Ben.
    for: { room: [kitchen, living, study] }
    preconditions: [towels == carried, "ben.at == {room}", "robot.at == {room}"]
    postconditions: [towels = delivered]
    cost: low
    duration: 20s

machines:
  washer:
    description: Once it is on, only time moves it.
    initial: idle
    states:
      idle:
        always: { target: washing, when: [washer.on] }
      washing:
        after: { 40m: finished }
      finished: {}
