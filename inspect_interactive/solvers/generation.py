"""Calls to a model, sorted by whose fault a failure is. The model's is an output; the provider's raises."""

from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessage, GenerateConfig, Model, ModelAPI, ModelCall, ModelOutput, get_model
from inspect_ai.tool import ToolChoice, ToolInfo

from .current import sample_scope
from .stop_reasons import correct_stop_reason, is_outage, models_fault

RETRIES = 4
"""Of an outage that arrives as a reply, unless `max_retries` is set."""

_outages: ContextVar[int | None] = ContextVar("outages", default=None)
"""In a row, of the present call. None in other people's tasks, which may share a model with ours."""


class OutageError(RuntimeError):
    """The provider answered with HTTP 200, but the model's reply is missing or broken off."""

    def __init__(self, model: str, finish: str | None = None, retry: bool = False) -> None:
        super().__init__(f"{model} returned no complete reply" + (f" (finish reason: {finish})." if finish else "."))
        self.retry = retry


async def reply_from(
    model: Model,
    messages: list[ChatMessage],
    tools: Sequence[ToolInfo] = (),
    tool_choice: ToolChoice | None = None,
    config: GenerateConfig | None = None,
) -> ModelOutput:
    """The model's reply. An outage is retried and then raises, which makes it a sample error."""
    watch(model)
    return await model.generate(messages, tools, tool_choice, config or GenerateConfig())


def watch(model: Model) -> None:
    """From here on in this sample, have Inspect treat the model's outages like HTTP errors, whichever solver calls it.

    Only the provider's raw reply shows some of them, and only its `ModelAPI` is sure to have that: the transcript
    keeps the first few. An outage that is raised there also stays out of the cache.
    """
    _outages.set(0)
    if not isinstance(getattr(model.api.generate, "__self__", None), _Watcher):
        watcher = _Watcher(str(model), model.api)
        vars(model.api).update(generate=watcher.generate, should_retry=watcher.should_retry)


class _Watcher:
    """Stands in for two methods of a provider."""

    def __init__(self, model: str, api: ModelAPI) -> None:
        self._model, self._generate, self._should_retry = model, api.generate, api.should_retry

    def should_retry(self, ex: Exception) -> Any:
        return ex.retry if isinstance(ex, OutageError) else self._should_retry(ex)

    async def generate(
        self, input: list[ChatMessage], tools: list[ToolInfo], tool_choice: ToolChoice, config: GenerateConfig
    ) -> ModelOutput | tuple[ModelOutput | Exception, ModelCall]:
        outages = _outages.get()
        try:
            result = await self._generate(input=input, tools=tools, tool_choice=tool_choice, config=config)
        except Exception as error:
            if outages is None or (fault := models_fault(self._model, error, config)) is None:
                raise
            result = fault
        if outages is None:
            return result
        _outages.set(0)
        output, call = result if isinstance(result, tuple) else (result, None)
        if isinstance(output, Exception):
            assert call is not None
            return models_fault(self._model, output, config) or output, call
        finish = correct_stop_reason(output, call) if call else None
        if not is_outage(output):
            return result
        retry = outages < (RETRIES if config.max_retries is None else config.max_retries)
        _outages.set(outages + 1 if retry else 0)
        raise OutageError(self._model, output.error or finish, retry)


def eval_config() -> GenerateConfig:
    """The eval's settings, as far as Inspect shows them.

    The evaluated model has those of the command line. Its latest call adds those of the `Task`, and those that
    `eval()` was given beside a `Model` object.
    """
    if not sample_scope.get():
        return GenerateConfig()
    player = get_model()
    event = transcript().history.find_last(
        lambda event: isinstance(event, ModelEvent) and (event.model, event.role) == (str(player), None)
    )
    return event.config if isinstance(event, ModelEvent) else player.config
