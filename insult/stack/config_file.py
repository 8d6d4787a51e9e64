"""Configs from YAML files and presets, with `extends` and KEY=VALUE overrides."""

import copy
import io
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from insult.core import options
from insult.core.files import bundled, replacing
from insult.core.options import ConfigError
from insult.core.registry import import_plugins
from insult.stack.config import ENTRY_KEYS, Config, learners_of
from insult.tables.terminal import printable

MAX_BYTES = 1_000_000
Source = str | Path | Mapping[str, Any]


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # PyYAML would silently keep the last of two equal keys.
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value in seen:
                raise yaml.MarkedYAMLError(None, None, f"{key.value!r} is repeated", key.start_mark)
            seen.add(key.value if isinstance(key, yaml.ScalarNode) else None)
        return super().construct_mapping(node, deep)


# YAML 1.1 reads 1e-4 as text.
_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^[-+]?\d+\.?\d*[eE][-+]?\d+$"), list("-+0123456789")
)


# It also reads the label OFF and the language no as false. Only true and false are booleans here.
for _letter in "yYnNoO":
    _Loader.yaml_implicit_resolvers[_letter] = [
        rule for rule in _Loader.yaml_implicit_resolvers[_letter] if not rule[0].endswith(":bool")
    ]


def parse_yaml(text: str | bytes, where: str) -> Any:
    try:
        return yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise ConfigError(f"{where} is not valid YAML: {error}") from error


def parse_setting(setting: str) -> tuple[str, Any]:
    key, equals, value = setting.partition("=")
    if not equals:
        raise ConfigError(f"{setting!r} must have the form KEY=VALUE, as in stacker.trees=400.")
    return key.strip(), parse_yaml(value, f"The value of {key}")


def presets() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("configs").glob("*.yaml"))}


def _find(name: str | Path, folder: Path) -> Path:
    if (folder / name).is_file():
        return (folder / name).resolve()
    # `configs/full.yaml` means the preset outside a checkout too.
    for preset, path in presets().items():
        if Path(name).as_posix() in (preset, f"configs/{preset}.yaml"):
            return path
    raise ConfigError(f"{name} is neither a file nor a preset. Presets: {', '.join(presets())}.")


def _located(plugin: str, folder: Path) -> str:
    """A plugin that lies beside its config, by a name that works from the working folder."""
    file = folder / (plugin if plugin.endswith(".py") else f"{plugin}.py")
    return os.path.relpath(file) if file.is_file() else plugin


def read_config(source: Source, folder: Path = Path(), chain: tuple[Path, ...] = ()) -> Any:
    """A config as one mapping, merged with what it extends. Its plugins are imported."""
    raw: Any = source
    if not isinstance(source, Mapping):
        path = _find(source, folder)
        if path in chain:
            raise ConfigError(f"{path} extends itself.")
        if path.stat().st_size > MAX_BYTES:
            raise ConfigError(f"{source} is over {MAX_BYTES:,} bytes, so it is not a config.")
        raw, folder, chain = parse_yaml(path.read_bytes(), str(source)), path.parent, (*chain, path)
    if not isinstance(raw, Mapping):
        raise ConfigError(f"{source} is not a config: it must be a YAML mapping with `models`.")
    own = copy.deepcopy(dict(raw))
    plugins = options.convert(tuple[str, ...], own.get("plugins") or (), "plugins")
    own["plugins"] = [_located(plugin, folder) for plugin in plugins]
    import_plugins(own["plugins"])
    if isinstance(own.get("data"), dict) and "files" in own["data"]:
        files = options.convert(tuple[str, ...], own["data"]["files"], "data.files")
        own["data"]["files"] = [str(folder / file) for file in files]
    settings = own.pop("set", None) or {}
    if not isinstance(settings, dict):
        raise ConfigError("`set` must map keys to values, as in {models.C: 2}.")
    merged = {}
    if "extends" in own:
        merged = read_config(options.convert(str, own.pop("extends"), "extends"), folder, chain)
    for key, value in own.items():
        if isinstance(value, dict) and isinstance(merged.get(key), dict):
            value = {**merged[key], **value}
        elif isinstance(value, list) and isinstance(merged.get(key), list):
            value = merged[key] + value
        merged[key] = value
    return with_settings(merged, settings)


def with_settings(raw: Any, settings: Mapping[str, Any]) -> Any:
    """A copy of a config mapping with dotted keys set, such as `stacker.trees` or `models.C`."""
    raw = copy.deepcopy(raw)
    for key, value in settings.items():
        path = str(key).split(".")
        if path[0] == "models" and len(path) > 1 and isinstance(raw.get("models"), list):
            _set_in_models(raw["models"], path[1:], value, key)
        else:
            _set(raw, path, value, key)
    return raw


def _set(mapping: Any, path: list[str], value: Any, key: str) -> None:
    for step in path[:-1]:
        if mapping.get(step) is None:
            mapping[step] = {}
        if not isinstance(mapping[step], dict):
            raise ConfigError(f"Can't set {key}: {step} has no keys of its own.")
        mapping = mapping[step]
    mapping[path[-1]] = value


def _set_in_models(entries: list[Any], path: list[str], value: Any, key: str) -> None:
    """Set a key wherever it applies, among all entries or those of one group or position."""
    learners = [learners_of(entry, f"models.{n}").values() for n, entry in enumerate(entries)]
    chosen = [n for n, entry in enumerate(entries) if path[0] in (str(n), entry.get("group"))]
    path = path[1:] if chosen and len(path) > 1 else path
    valid: dict[str, None] = {}
    changed = False
    for number in chosen or range(len(entries)):
        entry = entries[number]
        keys = [*ENTRY_KEYS, *(k for learner in learners[number] for k in options.keys_of(learner))]
        valid |= dict.fromkeys(keys)
        if path[0] == "features" and len(path) > 2 and "features" in entry:
            listed = (
                entry["features"] if isinstance(entry["features"], list) else [entry["features"]]
            )
            entry["features"] = [{f: {}} if isinstance(f, str) else f for f in listed]
            holders = [f for f in entry["features"] if isinstance(f, dict) and path[1] in f]
            for holder in holders:
                _set(holder, path[1:], value, key)
            changed |= bool(holders)
        elif path[0] in keys:
            _set(entry, path, value, key)
            changed = True
    if not changed:
        groups = dict.fromkeys(str(entry["group"]) for entry in entries if "group" in entry)
        raise ConfigError(
            f"{key} matches no model. Use models.KEY or models.GROUP.KEY, with a key from: "
            f"{', '.join(valid)}; and a group from: {', '.join(groups)}."
        )


def load_config(source: Source, settings: Mapping[str, Any] | None = None) -> Config:
    """The config in a preset, a YAML file or a mapping, with dotted keys overridden."""
    settings = settings or {}
    if misplaced := {"extends", "set"} & set(settings):
        raise ConfigError(f"`{misplaced.pop()}` belongs in a config file, and can't be overridden.")
    import_plugins(options.convert(tuple[str, ...], settings.get("plugins") or (), "plugins"))
    return Config.of(with_settings(read_config(source), settings))


class _Dumper(yaml.SafeDumper):
    """Lays a config out as the presets are, and quotes what `_Loader` would take for a number."""

    yaml_implicit_resolvers = _Loader.yaml_implicit_resolvers

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _relative(file: str, config: Path) -> str:
    return os.path.relpath(Path(file).resolve(), config.resolve().parent)


def write_config(raw: Mapping[str, Any], path: Path, comment: str = "") -> None:
    """Write a config mapping as YAML that `read_config` reads back, wherever `path` is."""
    raw = dict(raw)
    if files := (raw.get("data") or {}).get("files"):
        files = options.convert(tuple[str, ...], files, "data.files")
        raw["data"] = {**raw["data"], "files": [_relative(file, path) for file in files]}
    if plugins := options.convert(tuple[str, ...], raw.get("plugins") or (), "plugins"):
        raw["plugins"] = [_relative(p, path) if p.endswith(".py") else p for p in plugins]
    document = _Dumper(io.StringIO(), sort_keys=False).represent_data(raw)
    for key, section in document.value:
        for entry in section.value if key.value == "models" else [section]:
            for _, value in entry.value if isinstance(entry, yaml.MappingNode) else ():
                value.flow_style = True
    text = yaml.serialize(document, Dumper=_Dumper, width=100, allow_unicode=True)
    heading = "".join(f"# {printable(line)}\n" for line in comment.splitlines())
    with replacing(path) as partial:
        partial.write_text(heading + text, "utf-8")
