"""The web app's modules import in one direction only. Lazy imports count like any other."""

import posixpath
import re
from graphlib import TopologicalSorter
from pathlib import Path

WEB = Path(__file__).parents[2] / "clients" / "getaway_clients" / "web"
SOURCES = {
    file.relative_to(WEB).as_posix(): file.read_text(encoding="utf-8")
    for file in WEB.rglob("*.js")
    if file.parent.name != "vendor"
}
FEATURES = [f"table/{name}/" for name in ("cast", "gm", "journal", "menu", "offers", "track")]
COMMON = ["vendor/", "ui/", "forms/", "shared/"]
# What each folder may import. A module comes under the first folder here that holds it.
MAY_IMPORT = {
    "ui/": ["vendor/", "ui/"],
    "forms/": ["vendor/", "ui/", "forms/"],
    "shared/": COMMON,
    "start/": [*COMMON, "start/"],
    "table/state/": [*COMMON, "table/state/"],
    **{feature: [*COMMON, "table/state/", *FEATURES] for feature in FEATURES},
    "table/layout/": [*COMMON, "table/state/", *FEATURES, "table/layout/"],
    "table/main.js": [*COMMON, "table/"],
    "table/session.js": [*COMMON, "table/"],
}


def imports(module, source):
    """Return the modules that the source names, as paths from the web app's root."""
    paths = re.findall(r'(?:\bfrom |\bimport |\bimport\()\s*"([^"]+)"', source)
    folder = posixpath.dirname(module)
    return {posixpath.normpath(posixpath.join(folder, path)) for path in paths if ".js" in path}


def test_no_module_imports_itself_through_others():
    """Types in JSDoc comments are left out, since the browser never loads them."""
    graph = {
        module: imports(module, re.sub(r"/\*\*.*?\*/", "", source, flags=re.DOTALL))
        for module, source in SOURCES.items()
    }
    assert {"table/session.js", "table/layout/overlay.js"} <= set().union(*graph.values())
    TopologicalSorter(graph).prepare()  # raises CycleError, which lists the circle


def test_each_folder_imports_only_what_it_may():
    forbidden = []
    for module, source in SOURCES.items():
        allowed = next((may for at, may in MAY_IMPORT.items() if module.startswith(at)), None)
        assert allowed, f"{module} is in no folder of MAY_IMPORT"
        forbidden += [
            (module, other)
            for other in imports(module, source)
            if not other.startswith(tuple(allowed))
        ]
    assert forbidden == []
