"""Fail unless the installed `play --web` serves an episode's page and the files that it links."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

command = [str(Path(sys.executable).with_name("inspect-interactive")), "play", "trust", "--web", "--port", "0"]
with subprocess.Popen([*command, "--log-dir", "people"], stdout=subprocess.PIPE, text=True) as server:
    try:
        assert server.stdout
        link = server.stdout.readline().partition(": ")[2].strip()
        fetch = build_opener(ProxyHandler({})).open
        page = fetch(link, b"place=0.0", timeout=120).read().decode()
        files = re.findall(r'"(static/[^"]+)"', page)
        if 'id="moves"' not in page or not files or not all(fetch(urljoin(link, file)).read() for file in files):
            sys.exit("The page lacks its form or one of its files.")
    finally:
        server.terminate()
