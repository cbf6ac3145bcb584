"""The same episodes for trainers: a Gymnasium environment, its async form, and an adapter for TRL."""

try:
    import gymnasium  # noqa: F401
except ImportError as error:
    raise ImportError("Training needs Gymnasium. Install it with: pip install 'inspect_interactive[rl]'") from error

from .async_env import AsyncEnv, make_async
from .curriculum import Curriculum
from .gym_env import GymEnv, make
from .trl_env import trl_environment

__all__ = ["AsyncEnv", "Curriculum", "GymEnv", "make", "make_async", "trl_environment"]
