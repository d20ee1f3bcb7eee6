"""scikit-learn's estimator conventions, without needing scikit-learn."""

import sys
from dataclasses import dataclass, fields
from functools import cache, partialmethod
from typing import Any, Self

from hancut.errors import HancutError

# These are asked for from the start, since a model that lacks them joins the sequences up.
_ROUTED = {
    "fit": ("lengths", "groups"),
    "score": ("lengths", "groups"),
    "predict": ("lengths",),
    "predict_proba": ("lengths",),
}


class NotFittedError(HancutError, AttributeError):
    """A model was used before it had tables."""

    def __reduce__(self) -> tuple[Any, ...]:
        return not_fitted, self.args


def not_fitted(message: str) -> NotFittedError:
    """It is scikit-learn's error too, if that is loaded: only then can anyone catch that one."""
    theirs = sys.modules.get("sklearn.exceptions")
    return (_both_errors(theirs.NotFittedError) if theirs else NotFittedError)(message)


@cache
def _both_errors(theirs: type) -> type[NotFittedError]:
    return type("NotFittedError", (NotFittedError, theirs), {"__module__": __name__})


@dataclass(eq=False, repr=False)
class Estimator:
    """A subclass's dataclass fields are its parameters."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters as given. One that an older pickle lacks has its default."""
        return {name: vars(self).get(name, default) for name, default in self._defaults().items()}

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        return {field.name: getattr(cls, field.name) for field in fields(cls)}

    def set_params(self, **params: Any) -> Self:
        known = self.get_params()
        if unknown := params.keys() - known.keys():
            raise HancutError(
                f"{type(self).__name__} has no parameter {min(unknown)!r}; "
                f"its parameters are {', '.join(known)}"
            )
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        defaults = {name: repr(value) for name, value in self._defaults().items()}
        given = {name: repr(value) for name, value in self.get_params().items()}
        changed = (f"{name}={value}" for name, value in given.items() if value != defaults[name])
        return f"{type(self).__name__}({', '.join(changed)})"

    # Only scikit-learn and its users call the rest, so it is there to import.

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags

        return Tags(estimator_type=None, target_tags=TargetTags(required=False))

    def get_metadata_routing(self) -> Any:
        from sklearn.utils.metadata_routing import MetadataRequest, get_routing_for_object

        if hasattr(self, "_metadata_request"):
            return get_routing_for_object(self._metadata_request)
        request = MetadataRequest(owner=type(self).__name__)
        for method, names in _ROUTED.items():
            for name in names:
                getattr(request, method).add_request(param=name, alias=True)
        # A Pipeline always passes this, as None. Real weights stay an error.
        request.score.add_request(param="sample_weight", alias=None)
        return request

    def _set_request(self, method: str, **aliases: bool | str | None) -> Self:
        request = self.get_metadata_routing()
        for name, alias in aliases.items():
            if name not in _ROUTED[method]:
                raise TypeError(f"{method} takes {' or '.join(_ROUTED[method])}, not {name}")
            getattr(request, method).add_request(param=name, alias=alias)
        self._metadata_request: Any = request  # scikit-learn's clone copies this attribute.
        return self

    set_fit_request = partialmethod(_set_request, "fit")
    set_score_request = partialmethod(_set_request, "score")
    set_predict_request = partialmethod(_set_request, "predict")
    set_predict_proba_request = partialmethod(_set_request, "predict_proba")
