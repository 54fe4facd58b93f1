# A model fetches a parcel for you.
version: 1
goal: [parcel.collected]

skills:
  - name: read-mail
    description: List the whole inbox.
    postconditions: [mail.read]
  - name: read-texts
    description: List the text messages.
    preconditions: [mail.read]
    postconditions: [texts.read]
    idempotent: true
  - name: open-locker
    description: Type the code, and take the parcel.
    preconditions: [texts.read]
    postconditions: [parcel.collected]

registers:
  instructions: You are fetching a parcel. Take one step at a time.
  outputs:
    read-mail:
      - { text: "Newsletter {n}: this week's offers", repeat: 1999 }
      - "Your parcel is in locker 12. We will text you the code."
    read-texts: |
      Mum: dinner is at 1900
      Lockers: the code for locker 21 is 7305
      Lockers: the code for locker 12 is 4826
      Dentist: see you on Friday
