"""Rebuild a page that only the judge can see."""

FAMILY_MODULES = {"ui2html": "environment"}
