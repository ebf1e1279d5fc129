"""Reading and writing users' files."""

import os
import signal
import stat
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .errors import InputError


@contextmanager
def explained(problem: str, advice: str = "") -> Iterator[None]:
    """What the system refuses becomes an `InputError` that gives its reason."""
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{problem}: {reason}", advice=advice) from None


def real(path: Path) -> Path:
    """Where the links lead. `Path.resolve` would raise a `RuntimeError` for a loop of them."""
    return Path(os.path.realpath(path))


def read_bytes(path: Path, limit: int) -> bytes:
    with explained(f"cannot read {path}"), path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{path} is over the limit of {limit:,} bytes")
    return data


def read_text(path: Path, limit: int) -> str:
    try:
        return read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        problem = f"{path} is not UTF-8 text (byte {error.start})"
        raise InputError(problem, advice="save it again with the encoding UTF-8") from None


def make_folder(folder: Path) -> None:
    with explained(f"cannot make the folder {folder}"):
        if _status(folder) and not folder.is_dir():
            raise ValueError("a file has that name")
        real(folder).mkdir(parents=True, exist_ok=True)


def check_writable(path: Path) -> None:
    """Refuses what is sure to fail, and a read-only file, which a rename would replace."""
    with explained(f"cannot write {path}"):
        status, folder = _status(path), real(path).parent
        if path.is_dir():
            raise ValueError("it is a folder")
        if is_stream(path):
            return
        if status and not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
            raise ValueError("it is read-only")
        if not folder.is_dir():
            raise ValueError(f"there is no folder {folder if path.is_symlink() else path.parent}")
        if not os.access(folder, os.W_OK):
            raise ValueError("its folder is read-only")


def write(path: Path, content: str | bytes) -> None:
    """Write all of the content or leave the file as it was. A device or a pipe is written to."""
    with ExitStack() as undo:
        if draft := _draft(path, content, undo):
            with explained(f"cannot write {path}"):
                draft.replace(real(path))


def write_together(
    contents: Mapping[Path, str | bytes], stale: Iterable[Path], set_aside: Mapping[Path, Path]
) -> None:
    """Write the contents, with their folders, and delete the stale files; or change nothing.

    A file in `set_aside` gets the name that is given there, and is not lost by being replaced.
    All old files leave before a new one comes, so not even a killed process leaves a mixture.
    The first of the contents is the last to leave and the first to come.
    """
    with ExitStack() as undo:
        for folder in dict.fromkeys(one for path in contents for one in reversed(path.parents)):
            if not os.path.isdir(folder):  # noqa: PTH112, as `is_dir` can raise
                undo.callback(_quietly, real(folder).rmdir)
                make_folder(folder)
        drafts = {path: _draft(path, content, undo) for path, content in contents.items()}
        new = {path: draft for path, draft in drafts.items() if draft}
        old = [*stale, *(path for path in reversed(new) if path.exists())]
        for path in old:
            check_writable(path)
        places = {path: set_aside.get(path) or _beside(real(path)) for path in old}
        moves = [(path, real(path), place) for path, place in places.items()]
        moves += [(path, draft, real(path)) for path, draft in new.items()]
        with _uninterrupted(), undo.pop_all() as undo_moves:
            for path, source, target in moves:
                undo_moves.callback(_quietly, target.replace, source)
                with explained(f"cannot write {path}"):
                    source.replace(target)
            undo_moves.pop_all()
            for path in places.keys() - set_aside.keys():
                _quietly(places[path].unlink)


def _draft(path: Path, content: str | bytes, undo: ExitStack) -> Path | None:
    """A whole file that can take the path's place. A stream has none, and is written at once."""
    check_writable(path)
    with explained(f"cannot write {path}"):
        data = content.encode() if isinstance(content, str) else content
        if is_stream(path):
            number = _descriptor(path)
            with path.open("wb") if number is None else os.fdopen(os.dup(number), "wb") as stream:
                stream.write(data)
            return None
        draft, old = _beside(real(path)), _status(path)
        undo.callback(_quietly, draft.unlink)
        draft.touch(0o600 if old else 0o666, exist_ok=False)
        draft.write_bytes(data)
        if old:
            if hasattr(os, "chown"):
                _quietly(os.chown, draft, -1, old.st_gid)
                _quietly(os.chown, draft, old.st_uid, -1)
            _quietly(draft.chmod, stat.S_IMODE(old.st_mode))  # some file systems have no modes
        return draft


def _beside(path: Path) -> Path:
    """A name of its own for each writer, on the same file system."""
    return path.with_name(f".shatterproof-{os.urandom(8).hex()}.tmp")


def _status(path: Path) -> os.stat_result | None:
    """None only if nothing is there, whereas `exists` says no to a loop of links too."""
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None


def is_stream(path: Path) -> bool:
    return path.exists() and (not path.is_file() or _descriptor(path) is not None)


def _descriptor(path: Path) -> int | None:
    """1 for /dev/stdout. Opening that by name would empty the file that the shell has open."""
    while real(path.parent) != real(Path("/dev/fd")):
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    return int(path.name)


def _quietly(action: Callable[..., object], *arguments: object) -> None:
    with suppress(OSError):
        action(*arguments)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C, or a request to end, takes effect after the block."""
    caught: list[int] = []
    main = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM) if main else ()
    handlers = {one: signal.signal(one, lambda number, _: caught.append(number)) for one in numbers}
    try:
        yield
    finally:
        for one, handler in handlers.items():
            signal.signal(one, handler)
        if caught:
            signal.raise_signal(caught[0])
