"""Games of hidden information with an exact posterior. docs/adding-a-mechanism.md explains the parts."""

FAMILY_MODULES = {"deduction.play": "environment"}
