"""scikit-learn's estimator conventions, without needing scikit-learn."""

from dataclasses import dataclass, fields
from typing import Any, Self

from hancut.errors import HancutError


class NotFittedError(HancutError, AttributeError):
    """A model was used before it had tables."""


@dataclass(eq=False)
class Estimator:
    """A subclass's dataclass fields are its parameters."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        known = self.get_params()
        if unknown := params.keys() - known.keys():
            raise HancutError(
                f"{type(self).__name__} has no parameter {min(unknown)!r}; "
                f"its parameters are {', '.join(known)}"
            )
        vars(self).update(params)
        return self

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is there to import.
        from sklearn.utils import Tags, TargetTags

        return Tags(estimator_type=None, target_tags=TargetTags(required=False))
