"""The web server: a private link for each guest, and nothing at any other address."""

import ipaddress
import logging
import secrets
import socket
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import parse_qsl

import click
import uvicorn
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ...core.seeds import digest
from ..guest import Guest
from ..journal import write_whole
from . import forms, notation

MAX_REQUEST_BYTES = 1_000_000

_FOLDER = Path(__file__).parent
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
_NO_SUCH_LINK = "This is no player's link. Open the whole link that you were given."


def listening(host: str, port: int) -> socket.socket:
    # To a socket, no name means every address.
    if not host.strip():
        raise ValueError("--host is empty. Leave it out, or give an address of this machine.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise OSError(f"Cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port.") from error


def announcement(address: str, port: int, tokens: Mapping[str, str]) -> str:
    """Each player's link to a server that listens at this address, and what to do with them."""
    bound = ipaddress.ip_address(address)
    host = socket.gethostname() if bound.is_unspecified else f"[{address}]" if bound.version == 6 else address
    lines = [f"{name}: http://{host}:{port}/play/{token}" for name, token in tokens.items()]
    if not bound.is_loopback:
        lines.append("Other machines can reach this server, over plain HTTP: links and moves are not encrypted.")
    return "\n".join(
        [*lines, "Give each player their own link. Ctrl-C stops the server, and the same command resumes."]
    )


def serve_web(guests: Sequence[Guest], listener: socket.socket) -> None:
    """Until it is interrupted."""
    # Only an eval that could not start has ended before any episode.
    if all(guest.look().stage == "welcome" and guest.finished for guest in guests):
        return
    address, port = listener.getsockname()[:2]
    click.echo(announcement(address, port, {guest.name: _token(guest) for guest in guests}))
    # Inspect's own handler shows nothing while its display is off.
    logging.getLogger("uvicorn.error").addHandler(logging.lastResort or logging.StreamHandler())
    # An access log would hold the links.
    config = uvicorn.Config(_site(guests), log_config=None, access_log=False, ws="none", timeout_graceful_shutdown=5)
    uvicorn.Server(config).run([listener])


def _token(guest: Guest) -> str:
    """Kept beside the moves, so that a link outlasts a restart."""
    file = guest.journal.folder / "link"
    if not file.exists():
        write_whole(file, secrets.token_urlsafe(24).encode())
    return file.read_text(encoding="ascii")


def _site(guests: Sequence[Guest]) -> Starlette:
    # Looked up by hash, so that the time of a lookup tells nothing about a token.
    by_link = {digest(_token(guest)): guest for guest in guests}
    templates = Environment(loader=FileSystemLoader(_FOLDER / "templates"), autoescape=True, undefined=StrictUndefined)
    page = templates.get_template("page.html", globals={"forms": forms, "notation": notation})
    typed: dict[Guest, dict[str, str]] = {}

    def guest_of(request: Request) -> Guest:
        if guest := by_link.get(digest(request.path_params["token"])):
            return guest
        raise HTTPException(404, _NO_SUCH_LINK)

    def show(request: Request) -> Response:
        guest = guest_of(request)
        screen = guest.look()
        html = page.render(
            screen=screen,
            name=guest.name,
            episodes=len(guest.sample_ids),
            finished=guest.finished,
            typed=typed.get(guest, {}) if screen.rejected else {},
        )
        return HTMLResponse(html, headers=_HEADERS)

    def play(guest: Guest, fields: dict[str, str]) -> str:
        """Returns the part of the page to go to."""
        screen = guest.look()
        if fields.get("place") != screen.place:
            return "#latest"
        if screen.stage != "playing":
            guest.go_on()
            return "#top"
        action = forms.action_of(screen.actions, fields)
        if action is None:
            raise HTTPException(400, "The form names none of this episode's actions.")
        typed[guest] = fields
        guest.send(action, screen.place)
        return "#latest"

    async def submit(request: Request) -> Response:
        guest = guest_of(request)
        try:
            fields = dict(parse_qsl((await request.body()).decode(), keep_blank_values=True, max_num_fields=100))
        except ValueError:
            raise HTTPException(400, "The form cannot be read.") from None
        anchor = await run_in_threadpool(play, guest, fields)
        # A relative address also works behind a proxy.
        return RedirectResponse(request.path_params["token"] + anchor, 303, headers=_HEADERS)

    routes = [
        Mount("/play/static", StaticFiles(directory=_FOLDER / "static")),
        Route("/play/{token}", show),
        Route("/play/{token}", submit, methods=["POST"]),
    ]
    return Starlette(routes=routes, middleware=[Middleware(RequestBodyLimitMiddleware, MAX_REQUEST_BYTES)])
