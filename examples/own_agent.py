"""Your own agent in our environments. Try: python examples/own_agent.py scripted/reference"""

import sys

from inspect_ai import eval
from inspect_ai.agent import AgentPrompt, react
from inspect_ai.tool import think

from inspect_interactive import episode_tools, keep_playing, proofs

agent = react(
    # Inspect's own assistant prompt asks for parallel calls, and an episode takes one action a message.
    prompt=AgentPrompt("Before each action, use the think tool to list what is still possible.", assistant_prompt=None),
    tools=[episode_tools(), think()],
    submit=False,  # The episode has a submit action of its own.
    on_continue=keep_playing,
)

if __name__ == "__main__":
    # The budget bounds the episode's actions, not calls to your other tools, so set a limit too.
    (log,) = eval(proofs(samples=4, level=1, perturb="none"), solver=agent, model=sys.argv[1], message_limit=200)
    sys.exit(log.status != "success")
