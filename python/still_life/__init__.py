"""Still lifes in Conway's Life, HighLife and their relatives, on numpy arrays.

Keyword arguments have the names of the command's flags, and attributes those of its JSON keys. Wherever a pattern is
wanted, an array will do, or a string: a file, an apgcode, a built-in example, or the text of a pattern file.

>>> import still_life as sl
>>> soup = sl.soup(size=32, rule="HighLife", seed=1)
>>> outcome = sl.stabilize(soup, seed=1)
>>> outcome.status, sl.check(outcome.pattern).still
('still', True)

To evolve cells: `step`, `Pattern.run`, `Pattern.frames`.
To make still lifes: `generate`, `soup`, `stabilize`, `complete`, `mosaic`.
To make them do something: `shrink`, `weld`, `catalyze`, `conduit`, `select`.
To tell them apart: `check`, `count`, `census`.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._api import *
else:
    # The command starts from this package too, and should not wait for numpy. So all is loaded at its first use.

    def _load() -> dict[str, object]:
        from importlib import import_module

        api = import_module("._api", __name__)
        globals().update({name: getattr(api, name) for name in [*api.__all__, "__all__"]})
        return globals()

    def __getattr__(name: str) -> object:
        is_submodule = name.startswith("_") and name not in ("__all__", "__version__")
        if is_submodule or name not in _load():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted(_load()["__all__"])
