"""The mediator between Inspect's models and a session."""

from .agents import episode_tools, keep_playing
from .guests import HumanAPI, McpAPI
from .mediator import mediator
from .scripted import ScriptedAPI
from .with_code import with_code

__all__ = ["HumanAPI", "McpAPI", "ScriptedAPI", "episode_tools", "keep_playing", "mediator", "with_code"]
