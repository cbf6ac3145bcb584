"""The browser as one episode's service."""

from pathlib import Path
from typing import Any

from ...core.offload import offload
from .browser import Screenshot, Unrenderable, render
from .pictures import encode, for_judge, read_screenshot, side_by_side
from .similarity import similarity
from .targets import SIZE


class Studio:
    """Holds the pictures, and replies with figures alone, since every reply goes into the record.

    The log has each picture already, in the judge's calls. A replay makes no pictures and needs none.
    """

    def __init__(self) -> None:
        self.target = ""
        self.exhibit = ""
        self._size = SIZE
        self._target = Screenshot(b"", None)
        self._seen: list[str] = []
        self._latest: tuple[str, dict[str, Any]] | None = None

    async def __call__(self, request: dict[str, str]) -> dict[str, Any]:
        if "page" in request:
            return await self._show(request["page"])
        if "target" in request:
            self._target = shot = await render(request["target"], SIZE)
        else:
            await offload(self._load, Path(request["file"]), request["sha256"])
            # So that a broken browser is found before the summarizer is paid.
            shot = await render("", self._size)
        self.target = await offload(for_judge, self._target.png)
        self.exhibit = await offload(side_by_side, self._target.png, None)
        return {"size": list(self._size), "browser": shot.browser}

    def pair(self, picture: int) -> tuple[str, str]:
        """The target and the picture that a reply named, as data URIs for the judge."""
        return self.target, self._seen[picture] if self._seen else ""

    def _load(self, path: Path, sha256: str) -> None:
        image, found = read_screenshot(path)
        if found != sha256:
            raise ValueError(f"{path} has changed since the task was built.")
        self._size, self._target = image.size, Screenshot(encode(image), None)

    async def _show(self, html: str) -> dict[str, Any]:
        if self._latest is None or self._latest[0] != html:
            try:
                shot = await render(html, self._size)
            except Unrenderable as error:
                return {"unrenderable": str(error)}
            picture = await offload(for_judge, shot.png)
            if picture not in self._seen:
                self._seen.append(picture)
            figures = await offload(similarity, self._target, shot)
            self.exhibit = await offload(side_by_side, self._target.png, shot.png)
            self._latest = html, {"picture": self._seen.index(picture), "similarity": figures}
        return self._latest[1]
