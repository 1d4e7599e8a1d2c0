"""Pillow's side of the benchmark.

    hash Pillow FILE...      the SHA-256 of each file's RGBA, or "-"
    time Pillow FILE...      the seconds that one pass of decoding them takes
    export OUT FILE...       writes each as a PNG below OUT, on every core
"""

import hashlib
import io
import os
import sys
import time
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from PIL import Image

SAMPLE_SECONDS = 0.01
SAMPLES = 3
SIGNATURES = [(b"\x0a", "PCX"), (b"\x01\xda", "SGI"), (b"\x89PNG", "PNG")]


def decode(file: bytes, formats: list[str]) -> Image.Image:
    # Naming the format spares Pillow trying its other plug-ins. The pixels stay in its own memory.
    image = Image.open(io.BytesIO(file), formats=formats)
    image.load()
    return image if image.mode == "RGBA" else image.convert("RGBA")


def read(path: str) -> tuple[bytes, list[str]]:
    file = Path(path).read_bytes()
    return file, [next((name for start, name in SIGNATURES if file.startswith(start)), "TGA")]


def digest(path: str) -> str:
    try:
        return hashlib.sha256(decode(*read(path)).tobytes()).hexdigest()
    except (OSError, ValueError, KeyError):
        return "-"


def sample(files: list[tuple[bytes, list[str]]]) -> float:
    start, passes = time.perf_counter(), 0
    while time.perf_counter() - start < SAMPLE_SECONDS:
        for file in files:
            decode(*file)
        passes += 1
    return (time.perf_counter() - start) / passes


def export(out: str, path: str) -> None:
    png = Path(out, f"{path}.png")
    png.parent.mkdir(parents=True, exist_ok=True)
    Image.open(path).save(png)


if __name__ == "__main__":
    task, subject, *paths = sys.argv[1:]
    if task == "hash":
        print(*map(digest, paths), sep="\n")
    elif task == "time":
        files = [read(path) for path in paths]
        print(min(sample(files) for _ in range(SAMPLES)))
    else:
        with Pool(os.cpu_count()) as pool:
            pool.map(partial(export, subject), paths, chunksize=4)
