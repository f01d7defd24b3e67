def verdikt_edited(source: str, table: str) -> "object":
    """The program with the edit that this run has chosen."""
    import os
    import sys

    choice, code, seen = os.environ.get("VERDIKT_EDIT", "0"), source.encode(), set()
    edit = table.partition("\x01" + choice + " ")[2].partition("\x01")[0]
    if edit:
        start, end, new = edit.split(" ", 2)
        code = code[: int(start)] + new.encode() + code[int(end) :]

    def trace(frame, event, argument):  # type: ignore[no-untyped-def]
        if frame.f_code.co_filename != "<edited>":
            return None
        if frame.f_lineno not in seen:
            seen.add(frame.f_lineno)
            os.write(1, b"\n@verdikt %d\n" % frame.f_lineno)
        return trace

    if choice == "-1":
        import threading

        threading.settrace(trace)
        sys.settrace(trace)
    return compile(code, "<edited>", "exec", dont_inherit=True)
