version: 1
description: Three steps each work four times in five, with no second try. That should give 0.8 × 0.8 × 0.8 = 51.2%.
runs: 200
skills:
  read-resume: { failure_rate: 20% }
  tailor-resume: { failure_rate: 20% }
  send-application: { failure_rate: 20% }
expect:
  - success_rate: 40%
