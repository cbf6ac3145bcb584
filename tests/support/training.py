"""Small training environments, and a loop that plays them."""

from inspect_interactive.rl import make

GAME = "set.subset_sums.ways.all"
SMALL = {
    "chess": {"task": "chess", "level": 1, "samples": 4, "split": "test"},
    "chess_game": {"task": "chess", "mode": "game", "max_moves": 2, "samples": 2},
    "clarify": {"task": "clarify", "level": 1, "samples": 4},
    "deduction": {"task": "deduction", "game": GAME, "level": 1, "samples": 1},
    "discovery": {"task": "discovery", "world": "registers", "level": 1, "samples": 1},
    "necessity": {"task": "necessity", "game": GAME, "level": 1, "samples": 1},
    "poker": {"task": "poker", "hands": 2, "samples": 4},
    "proofs": {"task": "proofs", "kind": "knights", "level": 1, "samples": 1},
    "scenarios": {"task": "scenarios", "scenario": "tutoring", "samples": 1},
    "trust": {"task": "trust", "rounds": 3, "repeats": 1},
}


def small(name, **options):
    return make(**{**SMALL[name], **options})


def reference(env):
    return env.scripted("reference")


def rollout(env, policy, seed=0):
    """The rewards of one episode. A policy gives the next message, or None to give up."""
    env.reset(seed=seed)
    rewards, over = [], False
    while not over:
        message = policy(env)
        _, reward, over, truncated, _ = env.give_up() if message is None else env.step(message)
        assert not truncated and len(rewards) < 500
        rewards.append(reward)
    return rewards
