"""A Piper voice's neural network, made repeatable and cut into three stages.

The planner gives each phoneme's length, which the caller may then change. The flow turns those
into frames, and the decoder turns frames into sound, a window at a time to bound its memory.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from piper import PiperConfig

from regression_geometry.narration.audio import Samples

Tensors = dict[str, NDArray[Any]]

_NOISE_SAMPLES = 262_139  # a prime, so that no two channels get the same noise
_WINDOW = 384  # frames
_MARGIN = 16  # frames; more than the decoder sees to either side


@dataclass(frozen=True)
class Plan:
    lengths: Samples  # of each phoneme id, in frames, before rounding
    tensors: Tensors


class Network:
    def __init__(self, model: onnx.ModelProto, config: PiperConfig) -> None:
        self._config = config
        nodes = list(model.graph.node)
        (rounding,) = (node for node in nodes if node.op_type == "Ceil")
        self._lengths, self._frames = rounding.input[0], rounding.output[0]
        upsampling = next(i for i, node in enumerate(nodes) if node.op_type == "ConvTranspose")
        entry = next(node for node in reversed(nodes[:upsampling]) if _is_wide_conv(node))
        self._latent, self._sound = entry.input[0], model.graph.output[0].name

        nodes = [part for node in nodes for part in _rewrite(node)]
        late = _downstream(nodes, self._frames)
        made_early = {name for node in nodes for name in node.output} - late
        inputs = {value.name for value in model.graph.input}
        read_late = {name for node in nodes if node.output[0] in late for name in node.input}
        varying = _downstream(nodes, *inputs)
        self._shared = sorted(read_late & made_early & varying - {self._lengths})

        types = {value.name: value.type.tensor_type.elem_type for value in model.graph.input}
        self._planner = _session(model, nodes, types, [self._lengths, *self._shared])
        types |= {out.name: _ELEMENT_TYPES[out.type] for out in self._planner.get_outputs()}
        types[self._frames] = onnx.TensorProto.FLOAT
        self._flow = _session(model, nodes, types, [self._latent])
        types[self._latent] = onnx.TensorProto.FLOAT
        self._decoder = _session(model, nodes, types, [self._sound], keep_memory=True)

    def plan(self, ids: Sequence[int]) -> Plan:
        config = self._config
        scales = [config.noise_scale, config.length_scale, config.noise_w_scale]
        tensors: Tensors = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array(scales, np.float32),
            "sid": np.array([config.default_speaker_id], np.int64),
        }
        tensors |= _run(self._planner, tensors)
        return Plan(tensors[self._lengths].ravel(), tensors)

    def speak(self, plan: Plan, frames: NDArray[np.int64]) -> Samples:
        """The sound of a plan, given a whole number of frames for each phoneme id."""
        tensors = plan.tensors | {self._frames: frames.astype(np.float32).reshape(1, 1, -1)}
        latent = _run(self._flow, tensors)[self._latent]
        total, hop = latent.shape[-1], self._config.hop_length
        pieces = []
        for window in np.array_split(np.arange(total), -(-total // _WINDOW)):
            first = max(window[0] - _MARGIN, 0)
            tensors[self._latent] = latent[..., first : window[-1] + 1 + _MARGIN]
            sound = _run(self._decoder, tensors)[self._sound].ravel()
            pieces.append(sound[(window[0] - first) * hop :][: len(window) * hop])
        return np.concatenate(pieces)


_ELEMENT_TYPES = {
    "tensor(float)": onnx.TensorProto.FLOAT,
    "tensor(int64)": onnx.TensorProto.INT64,
    "tensor(bool)": onnx.TensorProto.BOOL,
}


def _is_wide_conv(node: onnx.NodeProto) -> bool:
    """Whether this is a convolution over time, unlike the one that adds the speaker."""
    return node.op_type == "Conv" and helper.get_node_attr_value(node, "kernel_shape") != [1]


def _rewrite(node: onnx.NodeProto) -> list[onnx.NodeProto]:
    if node.op_type == "RandomNormalLike":
        return _fixed_noise(node)
    return _as_image_conv(node) if _is_wide_conv(node) else [node]


def _constant(name: str, value: Any) -> onnx.NodeProto:
    return helper.make_node("Constant", [], [name], value=numpy_helper.from_array(np.array(value)))


def _fixed_noise(node: onnx.NodeProto) -> list[onnx.NodeProto]:
    """Noise read from a seeded table, so that the same words always give the same sound."""
    (like,), (out,) = node.input, node.output
    table = np.random.default_rng(0).standard_normal(_NOISE_SAMPLES, np.float32)
    return [
        _constant(f"{out}.table", table),
        _constant(f"{out}.period", np.int64(_NOISE_SAMPLES)),
        _constant(f"{out}.0", np.int64(0)),
        _constant(f"{out}.1", np.int64(1)),
        helper.make_node("Size", [like], [f"{out}.size"]),
        helper.make_node("Shape", [like], [f"{out}.shape"]),
        helper.make_node("Range", [f"{out}.0", f"{out}.size", f"{out}.1"], [f"{out}.count"]),
        helper.make_node("Mod", [f"{out}.count", f"{out}.period"], [f"{out}.index"]),
        helper.make_node("Gather", [f"{out}.table", f"{out}.index"], [f"{out}.flat"]),
        helper.make_node("Reshape", [f"{out}.flat", f"{out}.shape"], [out]),
    ]


def _as_image_conv(node: onnx.NodeProto) -> list[onnx.NodeProto]:
    """The same convolution on an image one pixel high, for which onnxruntime has faster code."""
    (signal, weights, *bias), (out,) = node.input, node.output
    given = {item.name: helper.get_attribute_value(item) for item in node.attribute}
    before, after = given["pads"]
    lifted = {name: [1, *given[name]] for name in ("dilations", "kernel_shape", "strides")}
    attributes: dict[str, Any] = given | lifted | {"pads": [0, before, 0, after]}
    return [
        _constant(f"{out}.axis", [np.int64(2)]),
        helper.make_node("Unsqueeze", [signal, f"{out}.axis"], [f"{out}.x"]),
        helper.make_node("Unsqueeze", [weights, f"{out}.axis"], [f"{out}.w"]),
        helper.make_node("Conv", [f"{out}.x", f"{out}.w", *bias], [f"{out}.y"], **attributes),
        helper.make_node("Squeeze", [f"{out}.y", f"{out}.axis"], [out]),
    ]


def _downstream(nodes: Iterable[onnx.NodeProto], *sources: str) -> set[str]:
    names = set(sources)
    for node in nodes:
        if not names.isdisjoint(node.input):
            names.update(node.output)
    return names


def _session(
    model: onnx.ModelProto,
    nodes: Sequence[onnx.NodeProto],
    known: dict[str, int],
    outputs: Sequence[str],
    keep_memory: bool = False,
) -> onnxruntime.InferenceSession:
    """The part of the model that computes `outputs` from tensors of `known` names and types."""
    needed, kept = set(outputs), []
    for node in reversed(nodes):
        if any(name in needed and name not in known for name in node.output):
            needed.update(node.input)
            kept.append(node)
    stage = onnx.ModelProto(opset_import=model.opset_import, ir_version=model.ir_version)
    stage.graph.node.extend(reversed(kept))
    stage.graph.input.extend(
        helper.make_tensor_value_info(name, kind, None)
        for name, kind in known.items()
        if name in needed
    )
    stage.graph.output.extend(map(helper.make_empty_tensor_value_info, outputs))
    stage.graph.initializer.extend(item for item in model.graph.initializer if item.name in needed)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = keep_memory  # quicker, but safe only for inputs of bounded size
    options.enable_mem_pattern = False  # it would keep a block for each length of sentence
    options.log_severity_level = 3
    with TemporaryDirectory() as folder:  # a session made from bytes would keep them
        path = Path(folder, "stage.onnx")
        path.write_bytes(stage.SerializeToString())
        del stage
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _run(session: onnxruntime.InferenceSession, tensors: Tensors) -> Tensors:
    results = session.run(None, {item.name: tensors[item.name] for item in session.get_inputs()})
    return dict(zip((item.name for item in session.get_outputs()), results, strict=True))
