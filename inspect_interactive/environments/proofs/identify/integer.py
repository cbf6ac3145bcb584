"""Kinds whose secret is one integer."""

import numpy as np

from ....services.maths.reader import read_expression
from .answers import integers
from .kind import ObjectKind, Secret, SecretRows


class Integer(ObjectKind):
    """An integer N from 1 to `size`."""

    answer_help = "The number N."

    def list_secrets(self) -> SecretRows:
        return np.arange(1, self.size + 1).reshape(-1, 1)

    def write(self, secret: Secret) -> str:
        return str(secret[0])

    def read(self, text: str) -> Secret | None:
        return integers([read_expression(text, [])])
