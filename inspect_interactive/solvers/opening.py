"""The setup step of every task: build the sample's session and put its record in the store."""

from collections.abc import Mapping
from typing import Any

from inspect_ai.model import get_model, model_roles
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import sample_limits

from ..core.actions import Action
from ..core.environment import Spec
from ..core.episode import STORE_KEY, Placement, Protocol
from ..core.game import GameEnvironment
from ..core.scripted import find_player
from ..core.seeds import digest
from ..core.services import Service
from ..core.session import Session
from ..environments import environment_class
from .agents import session_tools
from .conversation import Conversation, ScriptedSeat, scripted_seat
from .current import running_session, sample_scope
from .generation import watch
from .names import endpoint_metadata
from .opponents import opponent_service
from .roles import RoleCalls, bound_models, outside_limits, required_models, role_service


async def open_session(metadata: Mapping[str, Any], protocol: Protocol, cost_limit: float | None = None) -> Session:
    """The session of a sample. Roles and search are resolved here, before the player's first call."""
    spec = Spec(**metadata["spec"])
    family = environment_class(spec.family)
    services: dict[str, Service] = {}
    calls = RoleCalls(cost_limit)
    for role in family.roles(spec):
        models = required_models(role)
        calls.admit(models)
        if role == "opponent":
            services[role] = opponent_service(models, calls, family, spec, protocol)
        else:
            services[role] = role_service(models, calls)
    if source := spec.params.get("search_source"):
        # Imported here, since it loads numpy.
        from .web_search import search_service

        services["search"] = await search_service(source)
    placement = Placement(**metadata["placement"])
    return await Session.open(family, spec, services, protocol=protocol, placement=placement, appraise=True)


@solver
def open_episode(protocol: Protocol = "tools") -> Solver:  # inspect-evals-lint: ignore[IETS005] -- in every eval
    """Open the sample's episode and show the player its brief."""
    opponents_when_built = bound_models("opponent")

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state.metadata.update(endpoint_metadata(get_model()))
        sample_scope.set(digest(state.sample_id, state.metadata["spec"])[:16])
        for model in (get_model(), *(model for role in model_roles() for model in bound_models(role))):
            watch(model)
        with outside_limits():
            session = await open_session(state.metadata, protocol, sample_limits().cost.limit)
        if isinstance(session.environment, GameEnvironment) and bound_models("opponent") and not opponents_when_built:
            raise ValueError("The role opponent was bound after the task was built. Pass the task by its name.")

        async def choose(name: str) -> Action | str:
            if session.over:
                return "The episode is over."
            return await session.choice_of(find_player(type(session.environment), name), state.epoch)

        running_session.set(session)
        scripted_seat.set(ScriptedSeat(choose, protocol))
        # The session keeps this very object up to date, so the record is whole wherever a limit strikes.
        state.store.set(STORE_KEY, session.record)
        # The sample's input is a title for the log, and no message of the episode.
        state.messages.clear()
        Conversation(state.messages, (), protocol, sample_scope.get()).tell(session.opening)
        if protocol == "tools":
            # For solvers that take the mediator's place, such as generate().
            state.tools = session_tools(session)
        return state

    return solve
