"""A tuned encoder at scoring time: plain arrays, run by onnxruntime with no torch and no hub.

The graph is built here from the weights, so a model file holds numbers and never a program.
Layer `n` has the matrices and norms named in `MATRICES` and `NORMS`, under the prefix `n/`.
"""

from typing import Any, NamedTuple

import numpy as np

from insult.core.arrays import Array, Arrays
from insult.core.errors import InsultError, import_extra

MATRICES = ("attend", "merge", "widen", "narrow")
NORMS = ("attended", "output")
# Sums of two full 8-bit products overflow on CPUs without VNNI. Seven bits are right everywhere.
WEIGHT_LEVELS = 63
VENDOR = "com.microsoft"
VENDOR_OPERATORS = ("DynamicQuantizeMatMul", "MultiHeadAttention", "Gelu")


class Architecture(NamedTuple):
    """What transformers calls the parts of an encoder that computes as BERT does."""

    layers: str
    parts: tuple[str, ...]  # for each of MATRICES and NORMS, the modules that are joined into it


_BERT = Architecture(
    "encoder.layer",
    (
        "attention.self.query attention.self.key attention.self.value",
        "attention.output.dense",
        "intermediate.dense",
        "output.dense",
        "attention.output.LayerNorm",
        "output.LayerNorm",
    ),
)
ARCHITECTURES = dict.fromkeys(("bert", "roberta", "xlm-roberta", "camembert"), _BERT) | {
    "distilbert": Architecture(
        "transformer.layer",
        (
            "attention.q_lin attention.k_lin attention.v_lin",
            "attention.out_lin",
            "ffn.lin1",
            "ffn.lin2",
            "sa_layer_norm",
            "output_layer_norm",
        ),
    )
}


def architecture_of(config: dict[str, Any], name: str) -> Architecture:
    """The architecture in an encoder's config.json, if the graph below computes the same."""
    if (
        config.get("model_type") not in ARCHITECTURES
        or config.get("hidden_act", config.get("activation")) != "gelu"
        or config.get("position_embedding_type", "absolute") != "absolute"
        or config.get("is_decoder")
    ):
        raise InsultError(
            f"{name!r} can't be fine-tuned: that needs a standard {', '.join(ARCHITECTURES)} "
            "encoder. Choose one of those, or use this one with `learner: frozen_encoder`."
        )
    return ARCHITECTURES[config["model_type"]]


def quantise(matrix: Array, levels: int, axis: int) -> tuple[Array, Array]:
    """int8 values, and the float32 scales that restore them: one for each line along `axis`."""
    scales = np.maximum(np.abs(matrix).max(axis, keepdims=True), np.float32(1e-12)) / levels
    return np.rint(matrix / scales).astype(np.int8), scales.squeeze(axis)


def packed(weights: Arrays, quantised: bool) -> Arrays:
    """Float32 weights as they are saved: the matrices in 8 bits with scales, or else in 16."""
    arrays = dict(weights)
    for name, matrix in weights.items():
        if name.partition("/")[2] not in MATRICES:
            continue
        if quantised:
            arrays[name], arrays[f"{name}/scales"] = quantise(matrix, WEIGHT_LEVELS, axis=0)
        else:
            arrays[name] = matrix.astype(np.float16)
    return arrays


def open_session(model: bytes | str) -> Any:
    """An onnxruntime session on one thread, since callers bring threads of their own."""
    onnxruntime = import_extra("onnxruntime", "onnx")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for each length of input.
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


class TunedNetwork:
    """Scores windows from the embeddings that all fits share and the `packed` weights of one."""

    def __init__(self, embeddings: Arrays, weights: Arrays) -> None:
        self._embeddings = embeddings
        self._head, self._bias = weights["head"], weights["head/bias"]
        self._session = open_session(_graph({**embeddings, **weights}))

    def logits(self, pieces: list[Array]) -> Array:
        """float32[windows, targets]."""
        words, scales, places = (self._embeddings[key] for key in ("words", "scales", "places"))
        logits = np.empty((len(pieces), len(self._bias)), np.float32)
        # Activations are rounded on one scale per run, so windows in a batch would sway each other.
        for number, ids in enumerate(pieces):
            embedded = words[ids] * scales[ids, None] + places[: len(ids)]
            (states,) = self._session.run(None, {"embedded": embedded[None]})
            logits[number] = self._head @ states[0].mean(0) + self._bias
        return logits


def _graph(arrays: Arrays) -> bytes:
    """The layers of a BERT, from float32[1, pieces, width] to the same."""
    onnx = import_extra("onnx", "onnx")
    nodes: list[Any] = []
    constants: list[Any] = []

    def constant(name: str) -> str:
        array = arrays[name]
        array = array if array.dtype == np.int8 else array.astype(np.float32)
        constants.append(onnx.numpy_helper.from_array(array, name))
        return name

    def step(operator: str, *inputs: str, **settings: Any) -> str:
        output, domain = f"step {len(nodes)}", VENDOR if operator in VENDOR_OPERATORS else ""
        nodes.append(onnx.helper.make_node(operator, inputs, [output], domain=domain, **settings))
        return output

    def linear(name: str, states: str) -> str:
        matrix, bias = constant(name), constant(f"{name}/bias")
        if arrays[name].dtype != np.int8:
            return step("Add", step("MatMul", states, matrix), bias)
        return step("DynamicQuantizeMatMul", states, matrix, constant(f"{name}/scales"), "", bias)

    def norm(name: str, states: str) -> str:
        # Spelt out, since these steps are vectorised and onnxruntime's LayerNormalization is not.
        centred = step("Sub", states, step("ReduceMean", states, axes=[2]))
        variance = step("ReduceMean", step("Mul", centred, centred), axes=[2])
        shrink = step("Reciprocal", step("Sqrt", step("Add", variance, epsilon)))
        scaled = step("Mul", step("Mul", centred, shrink), constant(name))
        return step("Add", scaled, constant(f"{name}/bias"))

    heads, epsilon = int(arrays["heads"][0]), constant("epsilon")
    states, layer = norm("norm", "embedded"), 0
    while f"{layer}/attend" in arrays:
        parts = [f"{layer}/{part}" for part in ("queries", "keys", "values")]
        joined = linear(f"{layer}/attend", states)
        nodes.append(onnx.helper.make_node("Split", [joined], parts, axis=2))
        gathered = linear(f"{layer}/merge", step("MultiHeadAttention", *parts, num_heads=heads))
        states = norm(f"{layer}/attended", step("Add", states, gathered))
        change = linear(f"{layer}/narrow", step("Gelu", linear(f"{layer}/widen", states)))
        states = norm(f"{layer}/output", step("Add", states, change))
        layer += 1

    shape = [1, "pieces", arrays["words"].shape[1]]
    source, result = (
        [onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)]
        for name in ("embedded", states)
    )
    return onnx.helper.make_model(
        onnx.helper.make_graph(nodes, "encoder", source, result, constants),
        opset_imports=[onnx.helper.make_opsetid("", 17), onnx.helper.make_opsetid(VENDOR, 1)],
        ir_version=8,
    ).SerializeToString()
