"""Runs a program in a fork of this process for each request. sandbox/server.rs has the protocol.

The program is compiled, and the libraries that it names are imported, once. None of its own code
runs before the fork, so each run finds fresh state.
"""

# It stands in for the interpreter, which catches everything and leaves its streams open.
# ruff: noqa: BLE001, S102, S112, SIM115

import _ast
import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import gc
import os
import select
import struct
import sys
import time

# It is sent to the whole group, to end a run and all that it has started. This process blocks it.
END = _signal.SIGPROF
CPU, WALL = 1, 2
BLOCKS = ("body", "orelse", "handlers", "finalbody")


def imported_names(node: object) -> "list[str]":
    if isinstance(node, _ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, _ast.ImportFrom) and node.module and not node.level:
        return [node.module] + [node.module + "." + alias.name for alias in node.names]
    inner = [child for block in BLOCKS for child in getattr(node, block, ())]
    return [name for child in inner for name in imported_names(child)]


def import_libraries(path: str, seen: "set[str]") -> None:
    with open(path, "rb") as file:
        tree = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)
    for name in imported_names(tree):
        top = os.path.join(sys.path[0], name.split(".")[0])
        if name in seen or os.path.isdir(top):
            continue
        seen.add(name)
        try:
            if os.path.exists(top + ".py"):
                import_libraries(top + ".py", seen)
            else:
                __import__(name)
        except Exception:
            # The program meets the same error if it gets that far.
            continue


def receive(control: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        data += os.read(control, size - len(data)) or os._exit(0)
    return data


def watch(child: int, ended: int, control: int, cpu: float, wall: float) -> "int | None":
    """Waits for the child's end, or else returns the bound that it crossed, or 0 on request."""
    deadline, used = time.monotonic() + wall, 0.0
    while True:
        ready = select.select([ended, control], [], [], min(cpu - used + 0.001, wall))[0]
        if ready:
            return None if ended in ready else 0
        # This is how Linux names another process's CPU clock.
        used, wall = time.clock_gettime(~child << 3 | 2), deadline - time.monotonic()
        if used >= cpu or wall <= 0:
            return CPU if used >= cpu else WALL


def serve(control: int) -> "list[bytes]":
    """Returns in each child, with the words of its request."""
    reply = (0, 0, 0, 0)
    while True:
        os.write(control, struct.pack(">5q", *reply, 0))
        size = 0
        while not size:
            size = int.from_bytes(receive(control, 4), "big")
        words = receive(control, size).split(b"\0")[:-1]
        os.lseek(0, 0, os.SEEK_SET)
        ended, alive = os.pipe()
        child = os.fork()
        if not child:
            os.close(control)
            return words
        os.close(alive)
        crossed = watch(child, ended, control, int(words[0]) / 1e6, int(words[1]) / 1e6)
        if crossed is not None:
            os.kill(0, END)
        _, status, usage = os.wait4(child, 0)
        os.kill(0, END)
        os.close(ended)
        code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else -os.WTERMSIG(status)
        reply = (code, crossed or 0, int((usage.ru_utime + usage.ru_stime) * 1e6), usage.ru_maxrss)


def begin(words: "list[bytes]", path: str) -> "dict[str, object]":
    """Returns the globals of a new main module."""
    _signal.pthread_sigmask(_signal.SIG_UNBLOCK, [END])
    end = 3 + int(words[2])
    sys.argv[1:] = map(os.fsdecode, words[3:end])
    for at in range(end, len(words), 2):
        os.environb[words[at]] = words[at + 1]
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__dict__.update(__file__=path, __builtins__=builtins, __cached__=None, __annotations__={})
    return main.__dict__


def exit_code(error: BaseException) -> int:
    if not isinstance(error, SystemExit):
        frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1
    if error.code is None or isinstance(error.code, int):
        return (error.code or 0) & 255
    print(error.code, file=sys.stderr)
    return 1


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def finish(code: int, module_count: int) -> None:
    """Does what an ending interpreter does for the program, but takes no library apart."""
    try:
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        flush()
        # A file that was never closed is written out when the last name for it goes.
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        if len(sys.modules) > module_count:
            for name in list(sys.modules)[module_count:]:
                del sys.modules[name]
        del sys.modules["__main__"]
        gc.collect()
        flush()
    except BaseException:
        code = 120
    os._exit(code)


def main() -> None:
    del sys.argv[0]
    path = sys.argv[0]
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    control = os.dup(0)
    given = os.open(os.environ.pop("VERDIKT_INPUT"), os.O_RDONLY)
    os.dup2(given, 0)
    os.close(given)
    old = sys.stdin
    new = open(0, encoding=old.encoding, errors=old.errors, newline="\n", closefd=False)
    vars(sys).update(stdin=new, __stdin__=new)

    with open(path, "rb") as file:
        program = compile(file.read(), path, "exec")
    import_libraries(path, set())
    flush()
    module_count = len(sys.modules)
    _signal.pthread_sigmask(_signal.SIG_BLOCK, [END])
    # A collection in a child would otherwise copy every page that holds an object.
    gc.collect()
    getattr(gc, "freeze", gc.collect)()

    words, code = serve(control), 0
    try:
        exec(program, begin(words, path))
    except BaseException as error:
        code = exit_code(error)
    finish(code, module_count)


main()
