# A café, where a language model talks to the customers.
version: 1
goal: [tea.served]

facts:
  order.paid:
    description: The customer has paid.
    initial: false
    owners: [card_reader]
  wants.tea:
    description: The customer wants tea.
    accepts_inference: true
  refund.approved:
    description: The customer may have their money back.
    initial: false
    owners: [manager]
  birthday:
    description: It is the customer's birthday.
    owners: [llm]
    accepts_inference: trusted
  staff.present:
    description: Someone who works here is at the till.
    owners: [badge_reader]
  tea.served:
    description: The customer has their tea.
    initial: false
    owners: [serve-tea]

skills:
  - name: serve-tea
    description: Make a cup of tea, and hand it over.
    preconditions: [order.paid, wants.tea]
    postconditions: [tea.served]
  - name: refund
    description: Pay the money back.
    preconditions: [refund.approved]
  - name: give-cake
    description: Hand over a slice of cake, free.
    preconditions: [birthday]
  - name: open-till
    description: Open the cash drawer.
    preconditions: [staff.present]
