"""The one input that every game shares."""

from dataclasses import dataclass
from typing import Literal


@dataclass(slots=True)
class Step:
    """Play the next step with the orders filed so far."""

    type: Literal["step"] = "step"
