"""Functions for the worker to run."""

import os
import time
from importlib import import_module
from pathlib import Path

_kept = []


def pid():
    return os.getpid()


def spin(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until:
        sum(range(10_000))
    return "done"


def idle(seconds):
    time.sleep(seconds)
    return "done"


def import_then_spin(module, seconds):
    import_module(module)
    return spin(seconds)


def one_long_multiplication():
    return (9**9**9).bit_length()


def keep(megabytes):
    _kept.append(bytes(megabytes * 2**20))
    return os.getpid()


def wait_for(folder):
    """Say who is waiting, and wait until told to go on."""
    (Path(folder) / f"{os.getpid()}.pid").touch()
    while not (Path(folder) / "go").exists():
        time.sleep(0.01)
    return os.getpid()


def die():
    os._exit(7)


def fail():
    raise KeyError("a bug")


def chatter():
    print('0.0 {"value": "printed"}', flush=True)
    return "returned"
