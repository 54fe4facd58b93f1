version: 1

facts:
  stove.on: { description: The stove is burning., layer: physical, fusion: latest }
  door.locked: { description: The front door is locked., layer: physical, fusion: latest }
  window.open: { description: The kitchen window is open., layer: physical, fusion: latest }
  cat.inside: { description: The cat is in the house., layer: physical, fusion: latest }
