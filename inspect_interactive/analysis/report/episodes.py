"""The episodes that the page can play back, and the address of each."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from ..digest import Digest
from ..facets import grouped
from ..logs import Run
from ..players import is_person
from ..pools import Pool
from .gather import Reading

PLAYBACK_BYTES = 12_000_000


@dataclass(frozen=True)
class _Offer:
    rank: float
    digest: Digest
    episode: dict[str, Any]


@dataclass
class EpisodeLibrary:
    episodes: list[dict[str, Any]] = field(default_factory=list)
    _addresses: dict[int, str] = field(default_factory=dict)

    def add(self, digest: Digest, episode: dict[str, Any]) -> None:
        self.episodes.append(episode)
        self._addresses[id(digest)] = urlencode({key: episode[key] for key in ("task", "model", "sample", "epoch")})

    def address_of(self, digest: Digest) -> str | None:
        """What follows `#`. It names the episode and not its position, so it holds in a report that is made again."""
        return self._addresses.get(id(digest))


def library_of(pools: Sequence[Pool], readings: dict[Run, Reading]) -> EpisodeLibrary:
    """Those that fit, the first of every cause before any second. A sample comes with all of its players or none."""
    offers = [offer for pool in pools for offer in _offers(pool, readings)]
    by_sample = grouped(offers, lambda offer: (offer.episode["task"], offer.digest.sample))
    kept, room = set(), PLAYBACK_BYTES
    for key, own in sorted(by_sample.items(), key=lambda item: min(offer.rank for offer in item[1])):
        # In the page each angle bracket, ampersand and apostrophe takes six bytes.
        text = json.dumps([offer.episode for offer in own], separators=(",", ":"))
        size = len(text) + 5 * sum(map(text.count, "<>&'"))
        if size <= room or not all(offer.rank for offer in own):
            kept.add(key)
            room -= size
    library = EpisodeLibrary()
    for offer in offers:
        if (offer.episode["task"], offer.digest.sample) in kept:
            library.add(offer.digest, offer.episode)
    return library


def _offers(pool: Pool, readings: dict[Run, Reading]) -> list[_Offer]:
    offers, repeats = [], Counter[tuple[str, str]]()
    for name, runs in pool.players.items():
        for run in runs:
            reading, model = readings[run], run.model if is_person(run) else name
            for digest in reading.digests:
                # A player's second log of a sample goes on counting its epochs.
                repeats[model, digest.sample] += 1
                if episode := reading.playbacks.get(place := (digest.sample, digest.epoch)):
                    about = {"task": pool.title, "model": model, "epoch": repeats[model, digest.sample]}
                    offers.append(
                        _Offer(reading.ranks.get(place, float("inf")), digest, episode | _labels(digest) | about)
                    )
    return offers


def _labels(digest: Digest) -> dict[str, Any]:
    found = digest.diagnosis
    cause = found and {"label": found.meaning.label, "turn": found.turn, "detail": found.detail}
    return {"sample": digest.sample, "ending": digest.ending, "cause": cause}
