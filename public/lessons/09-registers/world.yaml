# A model fetches a parcel for you.
version: 1
goal: [parcel.collected]

skills:
  - name: read-mail
    description: List the whole inbox.
    postconditions: [mail.read]
  - name: track-parcel
    description: List the courier's scans.
    preconditions: [mail.read]
    postconditions: [parcel.tracked]
  - name: read-texts
    description: List the text messages.
    preconditions: [parcel.tracked]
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
      - "Your parcel is in locker 12."
    track-parcel:
      - { text: "Scan {n}: on its way", repeat: 499 }
      - "Your parcel was moved to locker 30."
    read-texts: |
      Mum: dinner is at 1900
      Lockers: the code for locker 30 is 4826
      Lockers: the code for locker 12 is 7305
      Dentist: see you on Friday
