"""Runs code beside the libraries that Motorpool is measured against.

They get an environment of their own, made on first use, because d20 needs lark-parser, which
overwrites lark. Set MOTORPOOL_PEERS to choose its folder.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

PEERS = ["d20>=1.1.2,<2", "dyce>=0.7,<0.8", "icepool>=2.1.3,<3"]


@cache
def python() -> Path:
    """The interpreter that can import the peers: the same version as this one."""
    default = user_cache_path("motorpool") / f"peers-{sys.implementation.cache_tag}"
    folder = Path(os.environ.get("MOTORPOOL_PEERS", default))
    scripts = sysconfig.get_path("scripts", "venv", vars={"base": str(folder)})
    interpreter = Path(scripts, "python.exe" if os.name == "nt" else "python")
    installed = folder / "peers.txt"
    wanted = "\n".join(PEERS)
    if installed.exists() and installed.read_text(encoding="utf-8") == wanted:
        return interpreter

    print(f"Installing the peers in {folder}", file=sys.stderr)
    if not interpreter.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    if uv := shutil.which("uv"):
        install = [uv, "pip", "install", "--compile-bytecode", "--python", str(interpreter)]
    else:
        install = [str(interpreter), "-m", "pip", "install"]
    subprocess.run([*install, "--quiet", *PEERS], check=True, stdout=sys.stderr)
    installed.write_text(wanted, encoding="utf-8")
    return interpreter


def run(snippet: str, *arguments: str, interpreter: str | Path | None = None) -> Any:
    """Run Python source among the peers, and return the JSON that it prints.

    The snippet finds `arguments` in `sys.argv[1:]`. Give `interpreter=sys.executable` to run
    Motorpool's side of a comparison in the same way.
    """
    command = [str(interpreter or python()), "-c", snippet, *arguments]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
