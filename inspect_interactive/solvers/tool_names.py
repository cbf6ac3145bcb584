"""The names under which an agent offers the episode's tools to its model."""

from inspect_ai.tool import ToolInfo


def stands_for(tool: ToolInfo, name: str, description: str) -> bool:
    """Whether a tool is the action with this name and description.

    A bridged agent puts its server's name first, as in `mcp__episode__search`. The description tells that from a tool
    of its own, such as `web_search`.
    """
    return tool.name == name or (tool.name.endswith(name) and description in tool.description)
