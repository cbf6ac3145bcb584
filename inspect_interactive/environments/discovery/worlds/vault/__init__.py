"""The world `vault`: its rules, and the reference's compiled search."""

from .rules import Vault

WORLD = Vault
