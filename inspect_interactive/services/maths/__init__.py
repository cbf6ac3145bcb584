"""Reading and comparing mathematics without executing it.

The algebra runs in worker processes, so importing this package loads neither sympy nor lark. The modules `reader`
and `equivalence` do, and are for functions that run inside a worker.
"""

from .service import ALGEBRA, check_answer, compare, compute, wording_decides, worker_cpu_seconds
from .verdict import Unreadable, Verdict

__all__ = [
    "ALGEBRA",
    "Unreadable",
    "Verdict",
    "check_answer",
    "compare",
    "compute",
    "wording_decides",
    "worker_cpu_seconds",
]
