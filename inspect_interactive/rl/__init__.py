"""The same episodes for trainers: a Gymnasium environment, its async form, and an adapter for TRL."""

from importlib.util import find_spec

if find_spec("gymnasium") is None:
    raise ImportError("Training needs the extra `rl`. Run: pip install 'inspect_interactive[rl]'")

from .async_env import AsyncEnv, make_async
from .curriculum import Curriculum
from .gym_env import GymEnv, make

__all__ = ["AsyncEnv", "Curriculum", "GymEnv", "make", "make_async"]
