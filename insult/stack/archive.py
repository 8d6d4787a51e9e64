"""Named arrays and a JSON description in one safetensors file, with a version and a checksum."""

import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from insult.core.arrays import Arrays
from insult.core.errors import InsultError
from insult.core.files import replacing

FORMAT_VERSION = 1
_KEY = "insult"


def _checksum(description: Any, arrays: Arrays) -> int:
    checksum = zlib.crc32(json.dumps(description).encode())
    for name, array in sorted(arrays.items()):
        checksum = zlib.crc32(f"{name} {array.dtype} {array.shape}".encode(), checksum)
        checksum = zlib.crc32(array.reshape(-1).view(np.uint8).data, checksum)
    return checksum


def write_archive(path: Path, description: dict[str, Any], arrays: Arrays) -> None:
    arrays = {name: np.asarray(array, order="C") for name, array in arrays.items()}
    header = {
        "format": FORMAT_VERSION,
        "checksum": _checksum(description, arrays),
        "description": description,
    }
    with replacing(path) as partial:
        partial.write_bytes(save(arrays, {_KEY: json.dumps(header)}))


def read_archive(path: Path) -> tuple[dict[str, Any], Arrays]:
    if not path.is_file():
        raise InsultError(f"There is no model file at {path}. Check the name, or train one.")
    try:
        with safe_open(path, "numpy") as file:
            header = json.loads((file.metadata() or {})[_KEY])
            if header["format"] > FORMAT_VERSION:
                raise InsultError(
                    f"{path} has model format {header['format']}, but this version of insult reads "
                    f"up to {FORMAT_VERSION}. Upgrade insult."
                )
            arrays = {name: file.get_tensor(name) for name in file.keys()}
        if _checksum(header["description"], arrays) == header["checksum"]:
            return header["description"], arrays
    except InsultError:
        raise
    except (SafetensorError, KeyError, TypeError, ValueError, AttributeError, RecursionError):
        with path.open("rb") as file:
            ours = f'"{_KEY}":'.encode() in file.read(64)
        if not ours:
            raise InsultError(
                f"{path} is not an insult model file. Give one that `insult train` wrote."
            ) from None
    raise InsultError(f"{path} is cut off or damaged. Copy it again, or train it again.")
