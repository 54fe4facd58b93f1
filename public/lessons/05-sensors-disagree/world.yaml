version: 1

facts:
  dog:
    description: Where the dog is.
    layer: physical
    values: [house, garden]

skills:
  - name: lock-up
    description: Lock the back door for the night.
    preconditions: [dog == house]
  - name: call-dog
    description: Go out and call the dog in.
    preconditions: [dog == garden]
