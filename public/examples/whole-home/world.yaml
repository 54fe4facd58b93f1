# A robot delivers four parcels to two people, and sees to the washing. Eight skills cover the whole home, because a
# skill with parameters stands for many actions: go(hall → study), go(hall → kitchen), and so on.
# Lines to try at the foot of the World panel:
#   in:ben = living
#   shut:study = true
#   battery = 20
version: 2

objects:
  room: [hall, kitchen, living, study, laundry, garage]
  # A door has the name of the room behind it. All three open off the hall.
  door: [study, laundry, garage]
  person: [ada, ben]
  parcel: [book, lamp, soap, tea]

goal: ["delivered:{parcel}", washing.out]

facts:
  robot.at: { description: The room that the robot is in., layer: physical, values: room, fusion: latest, initial: hall }
  battery: { description: "Charge left, in percent.", layer: device, type: number, initial: 40 }
  "shut:{door}": { description: The door is shut., layer: physical, fusion: latest, initial: true }
  "in:{person}":
    description: Where someone was last seen. Nobody has seen Ben yet.
    layer: physical
    values: [kitchen, living, study]
    valid_for: 2h
  "at:{parcel}":
    description: Where a parcel is.
    layer: physical
    values: [garage, robot, owner]
    fusion: latest
    initial: garage
  "owner:{parcel}": { description: Who a parcel is for., layer: social, values: person, fusion: latest }

initial:
  - in:ada = study
  - owner:book = ada
  - owner:lamp = ada
  - owner:soap = ben
  - owner:tea = ben
  # The floor plan, each way.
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
    duration: 5m
  - name: find
    description: Call out, and listen for where the answer comes from.
    for: { person: person }
    observes: ["in:{person}"]
    cost: low
    duration: 20s
  - name: pick-up
    description: Put a parcel on the robot's tray.
    for: { parcel: parcel }
    preconditions: [robot.at == garage, "at:{parcel} == garage"]
    postconditions: ["at:{parcel} = robot"]
    cost: low
    duration: 20s
  - name: give
    description: Hand a parcel to its owner.
    for: { parcel: parcel, person: person, room: [kitchen, living, study] }
    preconditions: ["at:{parcel} == robot", "owner:{parcel} == {person}", "in:{person} == {room}", "robot.at == {room}"]
    postconditions: ["at:{parcel} = owner", "delivered:{parcel}"]
    cost: low
    duration: 20s
  - name: start-washer
    description: Switch the loaded washer on.
    preconditions: [robot.at == laundry, washer == idle]
    postconditions: [washer.on]
    cost: low
    duration: 20s
  - name: unload
    description: Take the clean washing out.
    preconditions: [robot.at == laundry, washer == finished]
    postconditions: [washing.out]
    cost: low
    duration: 2m

machines:
  washer:
    description: Once it is on, only time moves it.
    layer: device
    initial: idle
    states:
      idle:
        always: { target: washing, when: [washer.on] }
      washing:
        after: { 30m: finished }
      finished: {}
