"""The five tracks of `proofs`."""

FAMILY_MODULES = {
    "proofs.identify": "identify.environment",
    "proofs.derive": "derive.environment",
    "proofs.certify": "certify.environment",
    "proofs.comparison": "comparison.environment",
    "proofs.logic": "logic.environment",
    "proofs.conjecture": "conjecture.environment",
}
