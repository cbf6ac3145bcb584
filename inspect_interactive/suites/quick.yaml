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
  - {task: poker, options: {variant: leduc, samples: 40, hands: 2, perturb: none}}
  # One match against each of all the opponents would not tell the reference from the floor.
  - {task: trust, options: {opponents: "tit_for_tat,grim_trigger,defector", repeats: 5, perturb: none}}
  - {task: judge_audit, options: {samples: 40}}
