"""The world `network`: its rules, and the reference's compiled search."""

from .rules import Network

WORLD = Network
