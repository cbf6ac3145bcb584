"""The world `machine`: its rules, and the reference's compiled search."""

from .rules import Machine

WORLD = Machine
