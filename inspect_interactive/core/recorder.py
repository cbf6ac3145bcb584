"""Writes the record of an episode in play."""

from typing import Any

from .episode import Episode, Event, dump


class Recorder:
    """Every change to `episode` goes through here, so that its JSON form, once asked for, keeps up."""

    def __init__(self, episode: Episode) -> None:
        self.episode = episode
        self._json: dict[str, Any] | None = None

    @property
    def json(self) -> dict[str, Any]:
        """Always the same object, and always up to date. Nothing is serialised until it is first read."""
        if self._json is None:
            # Traits are stored even at their defaults, which tells this record from one that predates them.
            self._json = {"events": [], "traits": {}, **dump(self.episode)}
        return self._json

    def append(self, event: Event) -> None:
        self.episode.events.append(event)
        if self._json is not None:
            self._json["events"].append(dump(event))

    def set(self, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self.episode, name, value)
            if self._json is not None:
                self._json[name] = value if isinstance(value, str | int | float | None) else dump(value)
