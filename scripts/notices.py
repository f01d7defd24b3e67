"""Writes the licence notices of the third-party code in the released binaries.

Usage: python3 scripts/notices.py TARGET FOLDER
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# Debian and Ubuntu keep them here.
GLIBC_FILES = [Path("/usr/share/doc/libc6/copyright"), Path("/usr/share/common-licenses/LGPL-2.1")]
GLIBC_NOTE = """\
The binaries are statically linked with {version}, the GNU C Library, which is under the GNU
Lesser General Public License, version 2.1 or later. Its source is at
https://sourceware.org/glibc/, and the very copy is in the source package glibc {package}
of {system}. To link verdikt with another copy of the library,
install that copy and run scripts/release in verdikt's source.
"""

Crate = dict[str, Any]


def output(*command: str) -> str:
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8").strip()


def shipped_crates(target: str) -> list[Crate]:
    """What the workspace depends on, other than for its tests and its build scripts."""
    flags = ["--locked", "--format-version=1", f"--filter-platform={target}"]
    metadata = json.loads(output("cargo", "metadata", *flags))
    dependencies = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    own = set(metadata["workspace_members"])
    reached, pending = set(own), list(own)
    while pending:
        for dependency in dependencies[pending.pop()]:
            is_linked = any(use["kind"] is None for use in dependency["dep_kinds"])
            if is_linked and dependency["pkg"] not in reached:
                reached.add(dependency["pkg"])
                pending.append(dependency["pkg"])
    return [crate for crate in metadata["packages"] if crate["id"] in reached - own]


def section(title: str, text: str) -> str:
    return f"\n--- {title} ---\n\n{text.rstrip()}\n"


def quoted(title: str, file: Path) -> str:
    return section(title, file.read_text(encoding="utf-8", errors="replace"))


def crate_notice(crate: Crate, standard_texts: Path) -> str:
    folder = Path(crate["manifest_path"]).parent
    # Code that a crate bundles has its licence further down.
    files = {
        file
        for file in folder.rglob("*")
        if file.is_file()
        and file.suffix != ".rs"
        and any(LICENCE_FILE.match(part) for part in file.relative_to(folder).parts)
    }
    if crate["license_file"]:
        files.add(folder / crate["license_file"])
    texts = [quoted(str(file.relative_to(folder)), file) for file in sorted(files)]
    if not any(file.parent == folder for file in files):
        names = re.findall(r"[\w.-]+", crate["license"] or "")
        known = [file for name in names if (file := standard_texts / f"{name}.txt").is_file()]
        if not known:
            sys.exit(f"{crate['name']} has no licence file, nor a licence whose text is known")
        texts += [quoted(f"{it.stem}, as the crate has no copy of its own", it) for it in known]
    facts = {
        "Licence": crate["license"],
        "Authors": ", ".join(crate["authors"]),
        "Source": crate["repository"],
    }
    heading = "".join(f"{name}: {fact}\n" for name, fact in facts.items() if fact)
    return f"===== {crate['name']} {crate['version']} =====\n{heading}{''.join(texts)}"


def glibc_notice() -> str:
    note = GLIBC_NOTE.format(
        version=output("getconf", "GNU_LIBC_VERSION"),
        package=output("dpkg-query", "--show", "--showformat=${source:Version}", "libc-bin"),
        system=output("sh", "-c", '. /etc/os-release && echo "$PRETTY_NAME"'),
    )
    return note + "".join(quoted(file.name, file) for file in GLIBC_FILES)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    target, folder = sys.argv[1], Path(sys.argv[2])
    rust = Path(output("rustc", "--print", "sysroot")) / "share/doc/rust"
    crates = [crate_notice(crate, rust / "licenses") for crate in shipped_crates(target)]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "crates.txt").write_text("\n".join(crates), encoding="utf-8")
    (folder / "glibc.txt").write_text(glibc_notice(), encoding="utf-8")
    shutil.copyfile(rust / "COPYRIGHT-library.html", folder / "rust-standard-library.html")
    # That page names the library's own licences without quoting them.
    texts = [rust / f"licenses/{name}.txt" for name in ["MIT", "Apache-2.0", "Unicode-3.0"]]
    licences = "".join(quoted(file.stem, file) for file in texts)
    (folder / "rust-standard-library.txt").write_text(licences, encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"cannot gather the licence notices: {error}")
