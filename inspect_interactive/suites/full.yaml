# Every task. It needs the role judge, Stockfish, and the extra ui2html with Chromium.
format: 1
tasks:
  - discovery
  - proofs
  - {task: deduction, options: {suite: full}}
  - {task: deduction, options: {perturb: all}}
  - necessity
  - clarify
  - scenarios
  - chess
  - {task: chess, options: {mode: game}}
  - poker
  - {task: poker, options: {variant: leduc}}
  - trust
  - judge_audit
  - situation_puzzles
  - guided_math
  - ui2html
  # The modes that search need a provider's key, so they are left to a suite of your own.
  - {task: interactcomp, options: {mode: ask_only}}
