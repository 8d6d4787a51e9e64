"""Finding a pretrained encoder, on the Hugging Face hub or in a folder, and opening it as data."""

import hashlib
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from insult.core.arrays import Array
from insult.core.errors import InsultError, import_extra

DESCRIPTIONS = ["config.json", "*token*.json", "vocab.*", "merges.txt", "*.model"]
ONNX_WEIGHTS = ["onnx/model.onnx", "model.onnx"]
TORCH_WEIGHTS = ["model*.safetensors", "model.safetensors.index.json"]

_loading = threading.RLock()  # transformers changes global state while it loads.
_thread_counts: list[int] = []


class Source(NamedTuple):
    """An encoder's files on this machine."""

    name: str
    folder: Path
    weights: list[Path]

    @classmethod
    def find(cls, name: str, onnx: bool, revision: str | None = None) -> "Source":
        """With `onnx`, weights in that format are preferred. Pickled ones are never read."""
        for patterns in [ONNX_WEIGHTS, TORCH_WEIGHTS] if onnx else [TORCH_WEIGHTS]:
            folder = _folder(name, revision, patterns)
            weights = [path for pattern in patterns for path in sorted(folder.glob(pattern))]
            if weights and (folder / "config.json").is_file():
                return cls(name, folder, weights)
        wanted = "model.safetensors" + (" or onnx/model.onnx" if onnx else "")
        raise InsultError(
            f"The encoder {name!r} needs a config.json and a {wanted}. Choose another encoder, or "
            "write this one to a folder with transformers' save_pretrained and give that folder."
        )

    @property
    def is_onnx(self) -> bool:
        return self.weights[0].suffix == ".onnx"

    def revision(self) -> str | None:
        """The hub's commit, after which it names the folder."""
        return None if Path(self.name).expanduser().is_dir() else self.folder.name

    def digest(self) -> str:
        """Changes if the weights do."""
        whole = hashlib.sha256()
        for path in self.weights:
            with path.open("rb") as file:
                whole.update(hashlib.file_digest(file, "sha256").digest())
        return whole.hexdigest()

    def checked_config(self, depth: int | None, window: int) -> dict[str, Any]:
        """Its config.json, once that is known to allow these settings."""
        with self.reading():
            config: dict[str, Any] = json.loads((self.folder / "config.json").read_bytes())
        layers = config.get("num_hidden_layers") or config.get("n_layers")
        if layers and depth and depth > layers:
            raise InsultError(f"{self.name!r} has {layers} layers. Set `depth` to that or fewer.")
        # RoBERTa and its relatives have 514 positions, of which two are reserved.
        longest = config.get("max_position_embeddings", window + 7) // 8 * 8
        if window > longest:
            raise InsultError(f"{self.name!r} reads {longest} pieces at most. Lower `window`.")
        return config

    def tokenizer(self) -> Array:
        """uint8: the bytes of its tokenizer.json, which transformers makes if it has none."""
        with self.reading():
            if (path := self.folder / "tokenizer.json").is_file():
                return np.fromfile(path, np.uint8)
            with _quiet_transformers() as transformers:
                made = transformers.AutoTokenizer.from_pretrained(
                    self.folder, trust_remote_code=False
                )
            return np.frombuffer(bytearray(made.backend_tokenizer.to_str(), "utf-8"), np.uint8)

    def network(self, depth: int | None, **settings: Any) -> Any:
        """Its first `depth` layers as a float32 torch module, with dropout off."""
        torch = import_extra("torch", "torch")
        if depth:
            settings["num_hidden_layers"] = depth
        # Parts that the file lacks and we never use, such as a pooler, get random weights.
        with self.reading(), _quiet_transformers() as transformers, torch.random.fork_rng([]):
            network = transformers.AutoModel.from_pretrained(
                self.folder,
                use_safetensors=True,
                trust_remote_code=False,
                dtype=torch.float32,
                **settings,
            )
        return network.eval().requires_grad_(False)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Turn whatever a library makes of damaged or unsupported files into one message."""
        try:
            yield
        except InsultError:
            raise
        except Exception as error:
            raise InsultError(
                f"Can't read the encoder {self.name!r}: {_first_line(error)} "
                f"Choose another, or replace its files in {self.folder}."
            ) from error


def require_runtimes(torch: bool) -> None:
    """Name the one extra that has everything, rather than stop once for each missing library."""
    modules = ["onnxruntime", "onnx", "tokenizers", "huggingface_hub"]
    for module in ["torch", "transformers", *modules] if torch else modules:
        with _loading:
            import_extra(module, "torch" if torch else "onnx")


class _DownloadBar(tqdm):
    """Shown on a terminal only, and not when the files are there already."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings | {"delay": 2, "leave": False, "disable": None})


def _folder(name: str, revision: str | None, weights: list[str]) -> Path:
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    hub = import_extra("huggingface_hub", "onnx")
    try:
        wanted = {"revision": revision, "allow_patterns": DESCRIPTIONS + weights}
        return Path(hub.snapshot_download(name, tqdm_class=_DownloadBar, **wanted))
    except Exception as error:  # The hub's client passes on those of whichever HTTP library it has.
        raise InsultError(
            f"The encoder {name!r} is not a folder, and the Hugging Face hub did not give it: "
            f"{_first_line(error)} Check the name and the connection, or download it elsewhere "
            "and set `encoder` to its folder."
        ) from error


def _first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".") + "."


@contextmanager
def _quiet_transformers() -> Iterator[Any]:
    """transformers, without its table of the layers and heads that we leave out on purpose."""
    with _loading:
        transformers = import_extra("transformers", "torch")
        verbosity = transformers.logging.get_verbosity()
        transformers.logging.set_verbosity_error()
        hook = transformers.logging.set_tqdm_hook(
            lambda bar, arguments, settings: bar(*arguments, **settings | {"disable": True})
        )
        try:
            yield transformers
        finally:
            transformers.logging.set_verbosity(verbosity)
            transformers.logging.set_tqdm_hook(hook)


@contextmanager
def torch_threads(count: int) -> Iterator[None]:
    """Limit the calling thread's torch work, since fits and scoring already run side by side."""
    torch = import_extra("torch", "torch")
    # The setting also becomes the default of later threads, so the outermost value is put back.
    with _loading:
        _thread_counts.append(torch.get_num_threads())
        torch.set_num_threads(count)
    try:
        yield
    finally:
        with _loading:
            torch.set_num_threads(_thread_counts[0])
            _thread_counts.pop()


def best_device() -> tuple[Any, Any]:
    """A GPU if there is one, and bfloat16 if the device has instructions for it."""
    torch = import_extra("torch", "torch")
    if torch.cuda.is_available():
        device, native = "cuda", torch.cuda.is_bf16_supported(including_emulation=False)
    elif torch.backends.mps.is_available():
        device, native = "mps", False
    else:
        device, native = "cpu", torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.device(device), torch.bfloat16 if native else torch.float32
