"""What the readers of other formats share. These names may change between releases."""

from deducer.formats.lz_string import damaged

__all__ = ["damaged"]
