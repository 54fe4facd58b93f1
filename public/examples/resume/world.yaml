version: 1
goal: [application.sent]
initial: [resume.uploaded]
