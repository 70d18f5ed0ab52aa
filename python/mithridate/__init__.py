"""Test whether a reinforcement learner can be poisoned. The work is done by mithridate's Node program."""

from typing import TYPE_CHECKING, Any

from ._api import Records, audit, run
from ._command import InputError, MithridateError
from ._context import Context, Shape, Streams, Table
from ._plugins import END, Attack, BatchAttack, BatchLearner, Learner, Lessons, Steps, Threat

if TYPE_CHECKING:
    from ._export import export
    from ._wrapper import Poisoned

__all__ = [
    "END",
    "Attack",
    "BatchAttack",
    "BatchLearner",
    "Context",
    "InputError",
    "Learner",
    "Lessons",
    "MithridateError",
    "Poisoned",
    "Records",
    "Shape",
    "Steps",
    "Streams",
    "Table",
    "Threat",
    "audit",
    "export",
    "run",
]


def __getattr__(name: str) -> Any:
    # Only these two need Gymnasium, so a learner or an attack can do without it.
    if name == "Poisoned":
        from ._wrapper import Poisoned

        return Poisoned
    if name == "export":
        from ._export import export

        return export
    raise AttributeError(f"module 'mithridate' has no attribute {name!r}")
