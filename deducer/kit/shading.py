"""The inner rules of shadings. These names may change between releases."""

from deducer.rules.shading.arms import Arm, least_seen, most_seen
from deducer.rules.shading.connectivity import Exemption, fenced_by

__all__ = ["Arm", "Exemption", "fenced_by", "least_seen", "most_seen"]
