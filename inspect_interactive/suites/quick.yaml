# Every task that needs only the player, sized for a first look.
format: 1
tasks:
  - {task: discovery, options: {level: "1,2,4", samples: 15}}
  - {task: proofs, options: {samples: 20}}
  - {task: deduction, options: {samples: 24}}
  - {task: necessity, options: {samples: 12}}
  - {task: clarify, options: {samples: 12}}
  - {task: scenarios, options: {samples: 12}}
  - {task: chess, options: {samples: 10}}
  - {task: poker, options: {variant: leduc, samples: 4, hands: 10}}
  - {task: trust, options: {repeats: 1, perturb: none}}
  - {task: judge_audit, options: {samples: 40}}
