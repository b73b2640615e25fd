"""Narration: from what a beat says to a clip of speech with the time of every word."""

import os

# Otherwise onnxruntime, which Piper imports, reports its use over the network.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
