"""Animations."""

from dataclasses import dataclass

from . import _drawing, _native
from ._arguments import Path, as_json
from ._drawing import Theme
from ._files import save
from ._pattern import Pattern


@dataclass(frozen=True, repr=False)
class Film:
    """The frames of a run or of a search. It plays itself in Jupyter.

    >>> sl.example("blinker").film(2)
    <Film: 3 frames>
    >>> sl.stabilize("r-pentomino", margin=3, frames=20).film.shows_violations
    True
    """

    frames: list[Pattern]
    shows_violations: bool

    def draw(
        self,
        *,
        fps: int | None = None,
        cell_size: float | None = None,
        theme: Theme = "dark",
        padding: int | None = None,
    ) -> bytes:
        """The content of a GIF file.

        >>> sl.example("glider").film(8).draw(fps=4)[:3]
        b'GIF'
        """
        handles = [frame._handle for frame in self.frames]
        look = _drawing.look(cell_size, theme, padding)
        return _native.draw_film(handles, self.shows_violations, as_json({"fps": fps}), look)

    def write(
        self,
        path: Path,
        *,
        fps: int | None = None,
        cell_size: float | None = None,
        theme: Theme = "dark",
        padding: int | None = None,
    ) -> None:
        """Writes a GIF file, whole or not at all.

        >>> sl.example("replicator").film(36).write("replicator.gif", cell_size=8)
        """
        save(path, self.draw(fps=fps, cell_size=cell_size, theme=theme, padding=padding))

    def __repr__(self) -> str:
        return f"<Film: {len(self.frames)} frames>"

    def _repr_html_(self) -> str:
        return _drawing.figure(self.draw(), "gif", f"{len(self.frames)} frames")
