"""Users' screenshots in, and pictures for the judge and for Inspect View out."""

import hashlib
import io
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from ...core.text import data_uri
from .browser import PageSize

MAX_FILE_BYTES = 20_000_000
MAX_PIXELS = 50_000_000
WIDEST, TALLEST, SMALLEST = 1280, 4000, 200

MAX_SENT_BYTES = 1_500_000
"""Of one picture for a judge. Some providers refuse a picture of over 5 MB in base64."""

_GAP = 12
_JPEG_QUALITIES = (90, 75, 50, 25, 10, 5)


def encode(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def for_judge(png: bytes) -> str:
    """A picture as a data URI. A large one, such as a photograph, becomes the best JPEG within `MAX_SENT_BYTES`."""
    if len(png) <= MAX_SENT_BYTES:
        return data_uri(png)
    image = Image.open(io.BytesIO(png)).convert("RGB")
    for quality in _JPEG_QUALITIES:
        buffer = io.BytesIO()
        image.save(buffer, "JPEG", quality=quality)
        if buffer.tell() <= MAX_SENT_BYTES:
            break
    return data_uri(buffer.getvalue(), "jpeg")


def read_screenshot(path: Path) -> tuple[Image.Image, str]:
    """A file's picture, upright, opaque and no wider than `WIDEST`, and the file's hash. Raises `ValueError`."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"it is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
        data = path.read_bytes()
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP")) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise ValueError(f"it has more than the limit of {MAX_PIXELS // 10**6} million pixels")
            image = _opaque(ImageOps.exif_transpose(opened))
    except UnidentifiedImageError as error:
        raise ValueError(f"{path} is no PNG, JPEG or WebP picture.") from error
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValueError(f"{path} cannot be used: {error}") from error
    width, height = _scaled(image.size, min(1.0, WIDEST / image.width))
    if min(width, height) < SMALLEST or height > TALLEST:
        raise ValueError(
            f"{path} would be {width} by {height} pixels. Each side must be at least {SMALLEST}, and the height at "
            f"most {TALLEST}: crop it or take it again."
        )
    return image.resize((width, height), Image.Resampling.LANCZOS), hashlib.sha256(data).hexdigest()


def side_by_side(target: bytes, page: bytes | None) -> str:
    """A small picture of both, as a data URI. The log holds it several times."""
    images = [Image.open(io.BytesIO(png)).convert("RGB") for png in (target, page) if png]
    width, height = _scaled(images[0].size, min(1.0, 560 / images[0].width, 900 / images[0].height))
    sheet = Image.new("RGB", (2 * width + 3 * _GAP, height + 2 * _GAP), "#808080")
    for index, image in enumerate(images):
        sheet.paste(image.resize((width, height), Image.Resampling.HAMMING), (_GAP + index * (width + _GAP), _GAP))
    return data_uri(encode(sheet.quantize(method=Image.Quantize.FASTOCTREE)))


def _scaled(size: PageSize, factor: float) -> PageSize:
    return round(size[0] * factor), round(size[1] * factor)


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white.
        image = image.point(lambda value: value * (1 / 256)).convert("L")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
