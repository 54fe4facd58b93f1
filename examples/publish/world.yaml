version: 2
goal: [site.published]
facts:
  links.ok:
    description: No page links to one that is missing. A check is good for a minute.
    valid_for: 1m
skills:
  - { name: build, postconditions: [site.built] }
  - name: check-links
    idempotent: true
    preconditions: [site.built]
    postconditions: [{ set: links.ok, to: size(output) == 0 }]
  - { name: upload, cost: low, preconditions: [links.ok], postconditions: [site.published] }
  - { name: copy-to-mirror, cost: high, preconditions: [links.ok], postconditions: [site.published] }
