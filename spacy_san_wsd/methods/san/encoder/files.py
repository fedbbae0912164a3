"""Where an encoder's files are: in a folder of the user's, or in the Hugging Face cache."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from spacy_san_wsd.errors import MissingDataError, MissingExtraError

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_ONNX_FILE = "onnx/model_quantized.onnx"
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # The weights were fitted to it.
TOKENIZER_FILE = "tokenizer.json"


@dataclass(frozen=True)
class ModelFiles:
    onnx: Path
    tokenizer: Path


def model_files(model: str, onnx_file: str, *, download: bool = False) -> ModelFiles:
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        raise MissingExtraError.of("encoder", "The method san_encoder")
    folder = Path(model).expanduser()
    if not folder.is_dir():
        return ModelFiles(*(_from_hub(model, n, download) for n in (onnx_file, TOKENIZER_FILE)))
    for name in (onnx_file, TOKENIZER_FILE):
        if not (folder / name).is_file():
            raise MissingDataError(
                f"{folder} has no {name}. A model's folder holds {TOKENIZER_FILE} and the file "
                "that `onnx_file` names."
            )
    return ModelFiles(folder / onnx_file, folder / TOKENIZER_FILE)


def _from_hub(model: str, name: str, download: bool) -> Path:
    from huggingface_hub import hf_hub_download

    revision = DEFAULT_REVISION if model == DEFAULT_MODEL else None
    try:
        return Path(hf_hub_download(model, name, revision=revision, local_files_only=not download))
    except (OSError, ValueError) as error:
        if download:
            message = f"Cannot download {name} of {model} ({error}). Give `model` a local folder."
        elif model == DEFAULT_MODEL and name in (DEFAULT_ONNX_FILE, TOKENIZER_FILE):
            message = f"{model} is not on this machine. Run: san-wsd download --method san_encoder"
        else:
            pinned = f" --revision {revision}" if revision else ""
            message = (
                f"{model} is neither a folder nor a model on this machine. "
                f"Run: hf download {model} {name} {TOKENIZER_FILE}{pinned}"
            )
        raise MissingDataError(message) from error
