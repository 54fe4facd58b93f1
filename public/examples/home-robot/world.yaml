# A robot takes a parcel to the study. Press Run, or open a-morning.events.jsonl to watch a whole morning.
# Lines to try at the foot of the World panel:
#   user.location = kitchen 0.7 from camera_1
#   user.location = study 0.6 from wifi
#   battery = 12 from power_service
#   infer user.busy 0.95 from llm
version: 1
goal: [parcel.delivered]

facts:
  door:
    description: The study door. A reading is good for half a minute.
    layer: physical
    values: [open, closed]
    valid_for: 30s
    initial: closed
  user.location:
    description: A camera, the wifi and a motion sensor each have an opinion.
    layer: physical
    values: [kitchen, study, garden]
    half_life: 2m
    accepts_inference: true
  battery:
    description: Charge left, in percent.
    layer: device
    type: number
    valid_for: 5m
    initial: 34
    owners: [power_service, charge]
  parcel.loaded: { description: The robot is carrying the parcel., initial: false }
  parcel.delivered: { description: The user has the parcel., initial: false }
  user.busy:
    description: Whether the user would rather not be disturbed. The LLM may guess.
    layer: social
    half_life: 5m
    accepts_inference: true
  last.delivery:
    description: Where the last parcel went.
    layer: memory
    values: [kitchen, study, garden]
    fusion: latest
    initial: kitchen

skills:
  - name: pick-up-parcel
    description: Fetch the parcel from the porch.
    postconditions: [parcel.loaded]
    duration: 8s
  - name: find-user
    description: Call out and listen for an answer.
    observes: [user.location]
    cost: low
    duration: 5s
  - name: look-at-door
    description: Point the camera at the study door.
    observes: [door]
    cost: low
    duration: 2s
  - name: open-door
    description: Push the study door open.
    preconditions: [door == closed]
    postconditions: [door = open]
    idempotent: true
    duration: 4s
  - name: charge
    description: Go to the dock and stay until the battery is full.
    postconditions: [battery = 100]
    cost: high
    idempotent: true
    duration: 1m
  - name: deliver
    description: Drive into the study and hand the parcel over.
    preconditions: [parcel.loaded, door == open, user.location == study, battery >= 20]
    postconditions: [parcel.delivered, NOT parcel.loaded, last.delivery = study]
    duration: 15s

triggers:
  # Its goal goes on top of the delivery, and comes off again once it is reached.
  - { name: low-battery, when: [battery < 20], wake: charging-policy, goal: [battery >= 80] }
  - { name: door-unseen, when: [STALE door], cooldown: 1m, wake: perception }
  - { name: visitor, on: bell, cooldown: 30s, wake: llm }

machines:
  mode:
    description: What the robot is busy with.
    layer: device
    initial: idle
    states:
      idle:
        on: { bell: greeting }
        always: { target: working, when: [parcel.loaded] }
      greeting:
        after: { 10s: idle }
      working:
        always: { target: idle, when: [NOT parcel.loaded] }
        initial: carrying
        states:
          carrying:
            always: { target: charging, when: [battery < 20] }
          charging:
            always: { target: carrying, when: [battery >= 80] }

views:
  language-model: { layers: [social], keys: [user.location, mode, parcel.*, last.delivery], budget: 300 }
  navigation: { relevant_to: goal, budget: 200 }
  safety: { layers: [device], keys: [door], budget: 100 }
