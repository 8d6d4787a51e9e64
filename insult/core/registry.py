"""Components by name: built in, from another package's entry points, or registered by a module."""

import importlib
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from pkgutil import resolve_name
from typing import Generic, TypeVar

from insult.core.errors import InsultError

Component = TypeVar("Component")


class UnknownName(InsultError):
    """No component has this name, perhaps since its plugin has not been imported."""


class Registry(Generic[Component]):
    def __init__(self, kind: str, entry_point_group: str, built_in: dict[str, str]) -> None:
        self.kind = kind
        self._group = entry_point_group
        self._built_in = built_in
        self._registered: dict[str, type[Component]] = {}

    def register(self, name: str) -> Callable[[type[Component]], type[Component]]:
        """A class decorator that makes a component available to configs under `name`."""
        if name in self._built_in:
            raise InsultError(f"The {self.kind} name {name!r} is built in. Choose another.")

        def add(component: type[Component]) -> type[Component]:
            self._registered[name] = component
            return component

        return add

    def name_of(self, component: type[Component]) -> str:
        """The name under which a component was registered or last looked up."""
        return {known: name for name, known in self._registered.items()}[component]

    def names(self) -> list[str]:
        return sorted({*self._built_in, *self._registered, *self._installed()})

    def __getitem__(self, name: str) -> type[Component]:
        if name not in self._registered:
            location = self._built_in.get(name) or self._installed().get(name)
            if location is None:
                choices = ", ".join(self.names())
                raise UnknownName(
                    f"There is no {self.kind} named {name!r}. Choose from: {choices}."
                )
            self._registered[name] = resolve_name(location)
        return self._registered[name]

    def _installed(self) -> dict[str, str]:
        from importlib.metadata import entry_points

        return {point.name: point.value for point in entry_points(group=self._group)}


def import_plugins(modules: Iterable[str]) -> None:
    """Import modules that the user named, so that they register their components.

    Each is a module's name or a .py file, looked for in the working folder too.
    """
    for module in modules:
        path = Path(module)
        home, name = (path.parent, path.stem) if module.endswith(".py") else (Path(), module)
        if not all(part.isidentifier() for part in name.replace("-", "_").split(".")):
            raise InsultError(f"The plugin {module!r} is neither a module's name nor a .py file.")
        sys.path.insert(0, str(home))
        try:
            importlib.import_module(name)
        except ImportError as error:
            raise InsultError(
                f"Can't import the plugin {module!r} ({error}). Install it, or give its .py file."
            ) from error
        finally:
            sys.path.remove(str(home))
