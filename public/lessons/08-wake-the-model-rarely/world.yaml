# An hour in an ice cream shop.
version: 1

facts:
  freezer:
    description: The temperature in the freezer, in degrees Celsius.
    layer: device
    type: number
  shop.open:
    description: The shop is open.
    layer: device
    initial: true
    owners: [door_lock]

triggers:
  - { name: melting, when: [freezer > -10], wake: llm }
  - { name: courier, on: bell, wake: llm }
  - { name: closing, when: [NOT shop.open], wake: lights }
