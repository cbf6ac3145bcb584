format: 1
name: pump
goal: A pump is noisy. Find out whether its bearing is worn before it overheats.
budget: 12

variables:
  age:
    description: The age of the pump.
    visible: true
    prior: {new: 1, old: 1}
  bearing:
    description: The state of the bearing.
    prior:
      - when: {age: old}
        then: {worn: 60, sound: 40}
      - then: {worn: 20, sound: 80}
  heat:
    description: The temperature of the casing.
    visible: true
    values: [normal, overheated]
    prior: normal

actions:
  listen:
    description: Run the pump and listen to it.
    cost: 1
    times: 2
    changes:
      heat: {normal: 95, overheated: 5}
    reply:
      - when: {bearing: worn}
        then: {It grinds.: 80, It hums.: 20}
      - then: {It grinds.: 10, It hums.: 90}
  open_casing:
    description: Look at the bearing.
    cost: 10
    after: [listen]
    reply:
      - {when: {bearing: worn}, then: The bearing is pitted.}
      - then: The bearing is smooth.

endings:
  - when: {heat: overheated}
    reply: The pump seizes.
    worth: -50

decisions:
  replace:
    description: Fit a new bearing.
    right_when: {bearing: worn}
    worth:
      - {when: {bearing: worn}, then: 60}
      - then: -40
  leave:
    description: Leave the pump in service.
    right_when: {bearing: sound}
    worth:
      - {when: {bearing: sound}, then: 60}
      - then: -100
  escalate:
    description: Call the maker's engineer.
    escalates: true
    worth: 5
