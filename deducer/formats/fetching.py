"""Fetching the puzzle that a short SudokuPad link names. Nothing else in the project uses the network.

The address and the forms of the reply are those that SudokuPad's own loader has.
"""

import re
import ssl
from concurrent.futures import Future
from http.client import HTTPException
from threading import Thread
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import quote
from urllib.request import HTTPRedirectHandler, HTTPSHandler, Request, build_opener

from deducer.basics.clock import time_left
from deducer.errors import PuzzleError
from deducer.formats.decoding import LARGEST_INPUT
from deducer.formats.links import SUDOKUPAD
from deducer.formats.lz_string import compress
from deducer.version import VERSION

_MOST_SECONDS = 10.0
_LONGEST_ID = 200
_PAYLOAD = re.compile(r"(?:fpuz|scl|ctc|scf)[\w+/=%$ -]{16,}")


class _Failure(Exception):
    """Its message says why there is no puzzle."""


def long_link(name: str) -> str:
    """The link that carries the data of the puzzle with this id."""
    try:
        return _link_with(_reply_in_time(_address_of(name)))
    except _Failure as failure:
        raise PuzzleError(f"could not fetch {name!r:.60} from SudokuPad: {failure}") from None


def _address_of(name: str) -> str:
    parts = name.strip("/").split("/")
    if len(name) > _LONGEST_ID or not name.isprintable() or {"", ".", ".."}.intersection(parts):
        raise _Failure("it is no puzzle's id")
    return f"{SUDOKUPAD}/api/puzzle/{'/'.join(quote(part, safe='') for part in parts)}"


def _link_with(reply: bytes) -> str:
    if len(reply) > LARGEST_INPUT:
        raise _Failure("the reply is over 1 MB, and no puzzle is that large")
    text = reply.decode(errors="replace").strip()
    if _PAYLOAD.fullmatch(text):
        return f"{SUDOKUPAD}/{text}"
    if text.startswith("{") and re.search(r"""\b(?:cells"|ce):""", text):
        return f"{SUDOKUPAD}/scl{compress(text)}"
    raise _Failure("the reply is no puzzle")


def _reply_in_time(address: str) -> bytes:
    """A socket's own limit covers neither looking up the host nor a reply that trickles in, hence the thread."""
    seconds = min(_MOST_SECONDS, time_left())
    reply = Future[bytes]()

    def fetch() -> None:
        try:
            reply.set_result(_reply(address, seconds))
        except Exception as error:
            reply.set_exception(error)

    Thread(target=fetch, daemon=True).start()
    try:
        return reply.result(seconds)
    except TimeoutError:
        raise _Failure("it did not answer in time") from None
    except HTTPError as error:
        raise _Failure("it has no such id" if error.code == 404 else f"it answered with status {error.code}") from None
    except URLError as error:
        raise _Failure(_cause(error.reason)) from None
    except (OSError, HTTPException, ValueError):
        raise _Failure("the reply was cut off or damaged") from None


def _cause(reason: object) -> str:
    if isinstance(reason, TimeoutError):
        return "it did not answer in time"
    if isinstance(reason, ssl.SSLCertVerificationError):
        return "its certificate is not trusted here"
    return "it cannot be reached; check the network, or give the long link"


def _reply(address: str, seconds: float) -> bytes:
    opener = build_opener(HTTPSHandler(context=ssl.create_default_context()), _WithinTheSite())
    request = Request(address, headers={"User-Agent": f"deducer/{VERSION}"})
    with opener.open(request, timeout=seconds) as response:
        reply: bytes = response.read(LARGEST_INPUT + 1)
        if response.length and len(reply) <= LARGEST_INPUT:
            raise _Failure("the reply was cut off or damaged")
        return reply


class _WithinTheSite(HTTPRedirectHandler):
    def redirect_request(self, req: Request, fp: Any, code: int, msg: str, headers: Any, newurl: str) -> Request | None:
        fp.close()  # its body would be read whole, however large
        if not newurl.startswith(f"{SUDOKUPAD}/"):
            raise _Failure("it sent us to another site, and we follow no such redirect")
        return super().redirect_request(req, fp, code, msg, headers, newurl)
