"""Config mappings to and from dataclasses, whose fields are the valid keys and their types."""

import dataclasses
import itertools
import math
import types
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from insult.core.errors import InsultError
from insult.core.registry import Registry

Settings = TypeVar("Settings")
MAX_GRID = 2000
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


class ConfigError(InsultError):
    """A mistake in a config, already prefixed with the key that it is under."""


@contextmanager
def under(where: str) -> Iterator[None]:
    """Name the config key in any error raised by the block."""
    try:
        yield
    except ConfigError:
        raise
    except InsultError as error:
        raise ConfigError(f"{where}: {error}") from error


def check_range(name: str, value: float, lowest: float, highest: float = math.inf) -> None:
    if not lowest <= value <= highest:
        span = f"at least {lowest}" if highest == math.inf else f"from {lowest} to {highest}"
        raise InsultError(f"{name} must be {span}, not {value}.")


def check_keys(raw: Any, valid: list[str], where: str) -> Mapping[str, Any]:
    """`raw` as a mapping, having checked that it has no other keys than the valid ones."""
    if raw is None:
        return {}
    if not isinstance(raw, Mapping):
        raise ConfigError(f"{where} must be a mapping with keys from: {', '.join(valid)}.")
    for key in raw:
        if key not in valid:
            choices = f"Valid keys: {', '.join(valid)}." if valid else "It takes none."
            raise ConfigError(f"{where} has an unknown key {key!r}. {choices}")
    return raw


def keys_of(settings: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(settings) if field.init]


def build(settings: type[Settings], raw: Any, where: str) -> Settings:
    """One instance of a dataclass, from a mapping with no grid in it."""
    first, *others = build_grid(settings, raw, where)
    if others:
        key = next(
            key for key in raw if any(getattr(first, key) != getattr(o, key) for o in others)
        )
        raise ConfigError(f"{where}.{key} takes one value, not a list.")
    return first


def build_grid(settings: type[Settings], raw: Any, where: str) -> list[Settings]:
    """One instance for each combination of the values that a mapping lists as alternatives."""
    given = check_keys(raw, keys_of(settings), where)
    for field in dataclasses.fields(settings):  # type: ignore[arg-type]
        required = field.default is field.default_factory is dataclasses.MISSING
        if required and field.init and field.name not in given:
            raise ConfigError(f"{where} needs the key {field.name!r}.")
    hints = get_type_hints(settings)
    axes = [alternatives(hints[key], value, f"{where}.{key}") for key, value in given.items()]
    if math.prod(map(len, axes)) > MAX_GRID:
        raise ConfigError(f"{where} is a grid of more than {MAX_GRID} combinations. Shorten it.")
    with under(where):
        built = [settings(**dict(zip(given, c, strict=True))) for c in itertools.product(*axes)]
    return [one for place, one in enumerate(built) if one not in built[:place]]


def alternatives(hint: Any, value: Any, where: str) -> list[Any]:
    """The checked values of one key. A list is a grid, unless the key itself takes a list."""
    listed = isinstance(value, list | tuple)
    if listed and _takes_list(hint):
        listed = len(value) > 0 and all(isinstance(item, list | tuple) for item in value)
    if listed and not 0 < len(value) <= MAX_GRID:
        raise ConfigError(f"{where} must list from 1 to {MAX_GRID} values.")
    items = value if listed else [value]
    if isinstance(getattr(hint, "registry", None), Registry):
        return [built for item in items for built in _components(hint.registry, item, where)]
    return [convert(hint, item, where) for item in items]


def _is_union(hint: Any) -> bool:
    return get_origin(hint) in (Union, types.UnionType)


def _takes_list(hint: Any) -> bool:
    return get_origin(hint) is tuple or (_is_union(hint) and any(map(_takes_list, get_args(hint))))


def _components(registry: Registry[Any], value: Any, where: str) -> list[Any]:
    """A component is written as its name, or as {name: {its settings}}."""
    if isinstance(value, str):
        value = {value: None}
    if not isinstance(value, Mapping) or len(value) != 1:
        raise ConfigError(
            f"{where} must be one {registry.kind}, as NAME or {{NAME: {{settings}}}}. "
            f"Choose from: {', '.join(registry.names())}."
        )
    [(name, raw)] = value.items()
    with under(where):
        return build_grid(registry[name], raw, f"{where}.{name}")


def convert(hint: Any, value: Any, where: str) -> Any:
    """`value` as the type `hint`, or an error that says what the key takes."""
    arguments = get_args(hint)
    if _is_union(hint):
        if value is None and type(None) in arguments:
            return None
        for argument in arguments[1:]:
            if type(value) is argument:
                return convert(argument, value, where)
        return convert(arguments[0], value, where)
    if get_origin(hint) is tuple:
        items = value if isinstance(value, list | tuple) else [value]
        return tuple(convert(arguments[0], item, where) for item in items)
    if get_origin(hint) is Literal:
        if value in arguments:
            return value
        expected = "one of: " + ", ".join(map(str, arguments))
    elif hint not in _KINDS:
        return value
    elif hint is float and type(value) in (int, float) and abs(value) < 1e300:
        return float(value)
    elif hint is not float and type(value) is hint:
        return value
    elif hint is str and type(value) in (int, bool):  # YAML reads `positive: 1` as a number.
        return str(value)
    else:
        expected = _KINDS[hint]
    got = type(value).__name__ if isinstance(value, list | Mapping) else repr(value)
    raise ConfigError(f"{where} is {got}, but must be {expected}.")


def plain(value: Any) -> Any:
    """Settings as the mappings and lists that `build` reads, with every default spelt out."""
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if not dataclasses.is_dataclass(value):
        return value
    settings = {key: plain(getattr(value, key)) for key in keys_of(value)}
    registry = getattr(value, "registry", None)
    return {registry.name_of(type(value)): settings} if registry else settings
