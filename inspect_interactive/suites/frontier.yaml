# The tasks and levels that separate frontier models. It needs only the player.
format: 1
tasks:
  - {task: discovery, options: {level: "4,6,8,10,12", samples: 100}}
  - {task: proofs, options: {level: "6,7,8,9,10", samples: 100, perturb: none}}
