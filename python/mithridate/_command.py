"""Finding the Node program, and the errors that come from it."""

import json
import os
import shutil
import sys
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import urlparse
from urllib.request import url2pathname


class MithridateError(RuntimeError):
    """The program could not start, stopped, or a run broke the rules."""


class InputError(MithridateError, ValueError):
    """A setting, a model or a target is at fault."""


def command() -> list[str]:
    node = shutil.which("node")
    if node is None:
        raise MithridateError("mithridate needs Node.js 20.19 or later, and there is no `node` on the PATH")
    given = os.environ.get("MITHRIDATE_CLI")
    for script in [Path(given)] if given else _likely_scripts():
        if script.is_file():
            return [node, str(script)]
    raise MithridateError(
        "cannot find mithridate's program. Run `npm install` in its checkout, "
        "or set MITHRIDATE_CLI to the path of its dist/cli/main.js"
    )


def environment() -> dict[str, str]:
    """Python files that the program loads are run by this same interpreter."""
    return {"MITHRIDATE_PYTHON": sys.executable, **os.environ}


def to_json(value: Any) -> str:
    """JSON that also takes NumPy's arrays and numbers, and paths."""
    return json.dumps(value, default=lambda item: item.tolist() if hasattr(item, "tolist") else os.fspath(item))


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


def _likely_scripts() -> list[Path]:
    """Beside this package, where pip installed it from, in a project's node_modules, and installed globally."""
    roots = [Path(__file__).resolve().parents[2]]
    try:
        origin = json.loads(metadata.distribution("mithridate").read_text("direct_url.json") or "{}")
        roots.append(Path(url2pathname(urlparse(origin.get("url", "")).path)).parent)
    except metadata.PackageNotFoundError:
        pass
    roots += [folder / "node_modules" / "mithridate" for folder in (Path.cwd(), *Path.cwd().parents)]
    on_path = shutil.which("mithridate")
    if on_path:
        roots += [Path(on_path).parent / "node_modules" / "mithridate", Path(on_path).resolve().parents[2]]
    return [root / "dist" / "cli" / "main.js" for root in roots]
