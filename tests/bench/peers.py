"""Pillow's and ffmpeg's side of the benchmark.

    hash DECODER FILE...     the SHA-256 of each file's RGBA, or "-"
    time DECODER FILE...     the seconds that one pass of decoding them takes
    export OUT FILE...       has Pillow write each as a PNG below OUT, on every core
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
SIGNATURES = [(b"\x0a", "PCX"), (b"\x01\xda", "SGI"), (b"\x89PNG", "PNG"), (b"FORM", "ILBM")]


def format_of(file: bytes) -> str:
    return next((name for start, name in SIGNATURES if file.startswith(start)), "TGA")


class Pillow:
    """Naming the format spares it trying its other plug-ins. The pixels stay in its own memory."""

    def __init__(self, file: bytes):
        self.file = file
        self.formats = [format_of(file)]

    def decode(self) -> Image.Image:
        image = Image.open(io.BytesIO(self.file), formats=self.formats)
        image.load()
        return image if image.mode == "RGBA" else image.convert("RGBA")

    def rgba(self) -> bytes:
        return self.decode().tobytes()


class Ffmpeg:
    """libavcodec and libswscale, through PyAV. Opening the file, the codec and the converter is not timed."""

    CODECS = {"PCX": "pcx", "SGI": "sgi", "TGA": "targa"}

    def __init__(self, file: bytes):
        # Imported here, so that Pillow's exports do not wait for it to load.
        import av

        if format_of(file) == "ILBM":
            self.container = av.open(io.BytesIO(file))
            self.codec = self.container.streams.video[0].codec_context
            self.packet = next(self.container.demux())
        else:
            self.codec = av.CodecContext.create(self.CODECS[format_of(file)], "r")
            self.packet = av.Packet(file)
        self.codec.thread_count = 1
        self.converter = av.video.reformatter.VideoReformatter()

    def decode(self):
        (frame,) = self.codec.decode(self.packet)
        return self.converter.reformat(frame, format="rgba", threads=1)

    def rgba(self) -> bytes:
        (plane,) = self.decode().planes
        padded = bytes(plane)
        starts = range(0, plane.height * plane.line_size, plane.line_size)
        return b"".join(padded[start : start + 4 * plane.width] for start in starts)


DECODERS = {"Pillow": Pillow, "ffmpeg": Ffmpeg}


def digest(decoder: type, file: bytes) -> str:
    try:
        return hashlib.sha256(decoder(file).rgba()).hexdigest()
    except (OSError, ValueError, KeyError, NotImplementedError):
        return "-"


def sample(images: list) -> float:
    start = time.perf_counter()
    passes = 0
    while passes == 0 or time.perf_counter() - start < SAMPLE_SECONDS:
        for image in images:
            image.decode()
        passes += 1
    return (time.perf_counter() - start) / passes


def export(out: str, path: str) -> None:
    png = Path(out, f"{path}.png")
    png.parent.mkdir(parents=True, exist_ok=True)
    Image.open(path).save(png)


if __name__ == "__main__":
    task, subject, *paths = sys.argv[1:]
    if task == "hash":
        for path in paths:
            print(digest(DECODERS[subject], Path(path).read_bytes()))
    elif task == "time":
        images = [DECODERS[subject](Path(path).read_bytes()) for path in paths]
        print(min(sample(images) for _ in range(SAMPLES)))
    else:
        with Pool(os.cpu_count()) as pool:
            pool.map(partial(export, subject), paths, chunksize=4)
