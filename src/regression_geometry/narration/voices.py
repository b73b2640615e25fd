"""Finding a Piper voice, by name or as a local file."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from regression_geometry.narration.model import DEFAULT_VOICE, NO_VOICE, Speaker
from regression_geometry.problems import LectureError

_REPOSITORY = "rhasspy/piper-voices"
_CACHE_FOLDER = f"models--{_REPOSITORY.replace('/', '--')}"
_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<who>\w+)-(?P<quality>\w+)")
OTHER_VOICE = (
    f"give --voice a Piper voice's name such as {DEFAULT_VOICE}, an .onnx file, "
    f"or '{NO_VOICE}' for a silent video"
)


@dataclass(frozen=True)
class VoiceFiles:
    path: str
    digest: str
    config: str
    model: bytes | None = field(default=None, repr=False, compare=False)  # for a distant worker


class BadVoiceError(LectureError):
    """The voice itself is at fault, whichever beat it is given."""


class VoiceOutOfReachError(Exception):
    """The worker cannot see the voice's file, and needs its content."""


def language_of(speaker: Speaker) -> str:
    """The voice's language, such as "en" or "de". Nothing is downloaded."""
    if speaker.voice == NO_VOICE:
        return "en"
    if not names_a_file(speaker.voice):
        return _parse(speaker.voice)["language"]
    try:
        config = json.loads(_config(Path(speaker.voice)))
        code = config.get("language", {}).get("code") or config["espeak"]["voice"]
        return re.split("[-_]", code)[0].lower()
    except (ValueError, LookupError, AttributeError, TypeError) as error:
        message = f"{speaker.voice}.json is not a Piper voice's configuration"
        raise LectureError.of(message, OTHER_VOICE) from error


def identity(voice: str) -> object:
    """What tells this voice from any other. Nothing is downloaded."""
    if not names_a_file(voice):
        return voice
    files = locate(voice)
    return files.digest, files.config


def locate(voice: str) -> VoiceFiles:
    """The voice's files, which are downloaded if this machine does not have them yet."""
    if names_a_file(voice):
        path = Path(voice).absolute()
        config = _config(path)
    else:
        config = _download(voice, ".onnx.json").read_text(encoding="utf-8")
        path = _download(voice, ".onnx")
    with path.open("rb") as model:
        return VoiceFiles(str(path), hashlib.file_digest(model, "sha256").hexdigest(), config)


def read_model(files: VoiceFiles) -> bytes:
    """The model's content, on any worker."""
    if files.model is not None:
        return files.model
    try:
        model = Path(files.path).read_bytes()
    except OSError:
        raise VoiceOutOfReachError from None
    if hashlib.sha256(model).hexdigest() != files.digest:
        raise VoiceOutOfReachError
    return model


def names_a_file(voice: str) -> bool:
    return voice.lower().endswith(".onnx")


def _parse(voice: str) -> re.Match[str]:
    if name := _NAME.fullmatch(voice):
        return name
    raise LectureError.of(f"'{voice}' is not the name of a Piper voice", OTHER_VOICE)


def _config(model: Path) -> str:
    config = model.with_name(f"{model.name}.json")
    for path in model, config:
        if not path.is_file():
            fix = "--voice needs both NAME.onnx and NAME.onnx.json, in one folder"
            raise LectureError.of(f"the voice's file {path} does not exist", fix)
    return config.read_text(encoding="utf-8-sig")


def _download(voice: str, suffix: str) -> Path:
    import huggingface_hub as hub
    from huggingface_hub import constants

    name = _parse(voice)
    file = "/".join([*name.group("language", "locale", "who", "quality"), voice + suffix])
    # The hub's own look-up sees only the newest revision, which each later download moves on.
    snapshots = Path(constants.HF_HUB_CACHE, _CACHE_FOLDER, "snapshots")
    if known := sorted(path for path in snapshots.glob(f"*/{file}") if path.is_file()):
        return known[0]
    try:
        # This fails at once when offline, where the download would retry aloud for half a minute.
        hub.get_hf_file_metadata(hub.hf_hub_url(_REPOSITORY, file))
        return Path(hub.hf_hub_download(_REPOSITORY, file))
    except Exception as error:  # the hub, its HTTP client and the disk share no base class
        cause = f": {error.strerror}" if isinstance(error, OSError) and error.strerror else ""
        raise LectureError.of(
            f"the voice '{voice}' could not be downloaded from Hugging Face{cause}",
            f"check the name and the connection, or {OTHER_VOICE}",
        ) from error
