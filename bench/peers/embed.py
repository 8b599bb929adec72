"""Writes all-MiniLM-L6-v2 embeddings of a CSV file's texts as .npy: real rows with 384 columns.

Needs `pip install onnxruntime 'tokenizers>=1' huggingface_hub`, and downloads the model once.
"""

import argparse
import csv
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from onnxruntime import InferenceSession
from tokenizers import Padding, Tokenizer, Truncation

MODEL = "Xenova/all-MiniLM-L6-v2"
MOST_TOKENS = 256  # as sentence-transformers cuts texts for this model
BATCH = 32


def embed(texts: list[str]) -> NDArray[np.float32]:
    """The mean of each text's token vectors, scaled to length 1."""
    definition = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    definition.truncation = Truncation(max_length=MOST_TOKENS)
    definition.padding = Padding()
    tokenizer = definition.compile()
    model = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
    batches = []
    for first in range(0, len(texts), BATCH):
        encoded = tokenizer.encode_batch(texts[first : first + BATCH])
        tokens = np.array([text.ids for text in encoded], np.int64)
        mask = np.array([text.attention_mask for text in encoded], np.int64)
        inputs = {"input_ids": tokens, "attention_mask": mask, "token_type_ids": 0 * tokens}
        sums = (model.run(None, inputs)[0] * mask[:, :, np.newaxis]).sum(axis=1)
        batches.append(sums / np.linalg.norm(sums, axis=1, keepdims=True))
    return np.concatenate(batches).astype(np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help="a CSV file with a header")
    parser.add_argument("--column", default="text", help="the texts' column (default: text)")
    parser.add_argument("-o", dest="output", type=Path, required=True, help="the .npy file")
    arguments = parser.parse_args()
    with arguments.texts.open(newline="", encoding="utf-8-sig") as file:
        records = list(csv.DictReader(file, restval=""))
    if not records or arguments.column not in records[0]:
        parser.error(f"{arguments.texts} has no texts in a column '{arguments.column}'")
    np.save(arguments.output, embed([record[arguments.column] for record in records]))


if __name__ == "__main__":
    main()
