"""One headless Chromium for the whole process. Pages get no scripts, no network and no files."""

import asyncio
import atexit
import os
import shutil
import threading
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ...core.offload import Lane

if TYPE_CHECKING:
    from playwright.async_api import Page, Route

BROWSER_VARIABLE = "INSPECT_INTERACTIVE_CHROMIUM"
SECONDS = 20.0

PageSize = tuple[int, int]

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_INSTALL = (
    "On Debian, install it with `apt install chromium fonts-liberation`. "
    f"Elsewhere install Chromium or Chrome, and set {BROWSER_VARIABLE} to its path if it is not on PATH."
)
_PLAIN_PAGE = "<p>Ready"
_SECONDS_FOR_PLAIN_PAGE = SECONDS / 4
"""A machine that needs more is too slow for a page to be blamed."""
_SECONDS_TO_START = 60.0
_SECONDS_TO_STOP = 40.0
"""Playwright kills a browser that has not closed after 30."""

# Requests are stopped by the policy, and again by the route. Neither sees a preconnect: the resolver stops that.
_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--disable-lcd-text"]
_HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:",
}
# Through the prototype, since an element's name can hide a member of `document`.
_VISIBLE_TEXT = r"""() => {
    const inView = box => box.width > 0 && box.right > 0 && box.bottom > 0
        && box.left < innerWidth && box.top < innerHeight;
    const shown = element => {
        while (getComputedStyle(element).display === "contents") element = element.parentElement;
        return element.checkVisibility({opacityProperty: true, visibilityProperty: true});
    };
    const walker = Document.prototype.createTreeWalker.call(document, document), range = new Range(), words = [];
    for (let node; node = walker.nextNode(); ) {
        if (node instanceof Text && shown(node.parentElement)) {
            for (const word of node.data.matchAll(/\S+/g)) {
                range.setStart(node, word.index);
                range.setEnd(node, word.index + word[0].length);
                if (inView(range.getBoundingClientRect())) words.push(word[0]);
            }
        } else if (["input", "textarea", "select"].includes(node.localName) && node instanceof HTMLElement
            && !["checkbox", "radio", "range", "color", "password"].includes(node.type)
            && shown(node) && inView(node.getBoundingClientRect())) {
            words.push(node.selectedOptions?.[0]?.text || node.value || node.placeholder || "");
        }
    }
    return words.join(" ");
}"""


class Unrenderable(Exception):
    """A page that hung or crashed a browser which renders other pages."""


@dataclass(frozen=True)
class Screenshot:
    png: bytes
    text: str | None
    """The words in view; None for a picture that came from a file."""
    browser: str = ""


def find_chromium() -> str:
    """The browser's path. Raises `ValueError` with the install command if it or Playwright is missing."""
    if find_spec("playwright") is None:
        raise ValueError("ui2html needs Playwright. Install it with: pip install 'inspect_interactive[ui2html]'")
    if setting := os.environ.get(BROWSER_VARIABLE):
        if found := shutil.which(os.path.expanduser(setting)):
            return os.path.abspath(found)
        raise ValueError(f"{BROWSER_VARIABLE}={setting!r} is not a program. {_INSTALL}")
    if found := next(filter(None, map(shutil.which, _PROGRAMS)), None):
        return found
    raise ValueError(f"ui2html needs Chromium, and none was found. {_INSTALL}")


class Browser:
    """Renders one page at a time, so that no page's time or crash is blamed on another.

    It runs on a loop of its own, and so outlives the loops of evals. If this process is killed, Playwright's
    driver loses its pipe and ends the browser.
    """

    def __init__(self, seconds: float = SECONDS) -> None:
        self.seconds = seconds
        self._lock = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._opened = AsyncExitStack()
        self._page: Page | None = None
        self._version = self._html = self._address = ""
        self._visits = 0

    def render(self, html: str, size: PageSize) -> Screenshot:
        """Blocks. Raises `Unrenderable` for a fault of the page, and `RuntimeError` for one of the browser."""
        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=self._loop.run_forever, name="chromium", daemon=True).start()
                atexit.register(self.close)
            return asyncio.run_coroutine_threadsafe(self._render(html, size), self._loop).result()

    def close(self) -> None:
        """End the browser. A later page starts a new one."""
        if self._loop is not None:
            asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()

    async def _render(self, html: str, size: PageSize) -> Screenshot:
        # Once in the running browser, which may have died meanwhile, and once in a new one that is known to work.
        with suppress(Exception):
            return await self._visit(self._page or await self._start(size), html, size, self.seconds)
        page = await self._start(size)
        try:
            return await self._visit(page, html, size, self.seconds)
        except Exception as error:
            cause = error
        page = await self._start(size)
        try:
            await self._visit(page, _PLAIN_PAGE, size, _SECONDS_FOR_PLAIN_PAGE)
        except Exception as error:
            raise RuntimeError("The browser is too slow even for a plain page. Is the machine overloaded?") from error
        raise Unrenderable(f"The page crashed the browser, or took more than {self.seconds:g} seconds.") from cause

    async def _start(self, size: PageSize) -> "Page":
        await self._stop()
        program = find_chromium()
        try:
            page = await asyncio.wait_for(self._launch(program), _SECONDS_TO_START)
            await self._visit(page, _PLAIN_PAGE, size, _SECONDS_TO_START)
        except Exception as error:
            await self._stop()
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise RuntimeError(f"The browser {program} does not work ({cause}). {_INSTALL}") from error
        self._page = page
        return page

    async def _launch(self, program: str) -> "Page":
        from playwright.async_api import async_playwright

        playwright = await self._opened.enter_async_context(async_playwright())
        browser = await playwright.chromium.launch(executable_path=program, args=_FLAGS)
        self._opened.push_async_callback(browser.close)
        self._version = browser.version
        context = await browser.new_context(
            java_script_enabled=False, offline=True, accept_downloads=False, service_workers="block", locale="en-US"
        )
        context.set_default_timeout(0)
        await context.route("**/*", self._serve)
        return await context.new_page()

    async def _stop(self) -> None:
        opened, self._opened, self._page = self._opened, AsyncExitStack(), None
        # What is dead already cannot be closed.
        with suppress(Exception):
            await asyncio.wait_for(opened.aclose(), _SECONDS_TO_STOP)

    async def _serve(self, route: "Route") -> None:
        with suppress(Exception):  # The visit reports a browser that died.
            if route.request.url == self._address:
                self._address = ""
                await route.fulfill(body=self._html, headers=_HEADERS)
            else:
                await route.abort()

    async def _visit(self, page: "Page", html: str, size: PageSize, seconds: float) -> Screenshot:
        # A new address each time, or the browser would restore the last page's scrolling.
        self._visits += 1
        self._html = html
        address = self._address = f"http://page.invalid/{self._visits}"
        async with asyncio.timeout(seconds):
            await page.set_viewport_size({"width": size[0], "height": size[1]})
            await page.goto(address)
            png = await page.screenshot(animations="disabled")
            return Screenshot(png, await page.evaluate(_VISIBLE_TEXT), self._version)


SHARED = Browser()

_LANE = Lane(1)


async def render(html: str, size: PageSize) -> Screenshot:
    """A page in the shared browser."""
    return await _LANE.run(SHARED.render, html, size)
