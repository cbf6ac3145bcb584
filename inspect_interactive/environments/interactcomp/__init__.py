"""InteractComp's ambiguous questions."""

FAMILY_MODULES = {"dialogue.interactcomp": "environment"}
