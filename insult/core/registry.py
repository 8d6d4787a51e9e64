"""Components by name: built in, from another package's entry points, or registered by a module."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Generic, TypeVar

from insult.core.errors import InsultError

Component = TypeVar("Component")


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

    def is_built_in(self, name: str) -> bool:
        return name in self._built_in

    def names(self) -> list[str]:
        return sorted({*self._built_in, *self._registered, *self._installed()})

    def __getitem__(self, name: str) -> type[Component]:
        if name in self._registered:
            return self._registered[name]
        location = self._built_in.get(name) or self._installed().get(name)
        if location is None:
            raise InsultError(
                f"There is no {self.kind} named {name!r}. Choose from: {', '.join(self.names())}."
            )
        component: type[Component] = resolve_name(location)
        return component

    def _installed(self) -> dict[str, str]:
        from importlib.metadata import entry_points

        return {point.name: point.value for point in entry_points(group=self._group)}
