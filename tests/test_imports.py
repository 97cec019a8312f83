"""No module imports itself by way of others, even inside a function or for type checking."""

from graphlib import TopologicalSorter

import grimp
import pytest


@pytest.mark.parametrize("package", ["events", "projections", "rules", "server", "clients"])
def test_no_modules_import_each_other_in_a_circle(package):
    graph = grimp.build_graph(f"getaway_{package}", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert any(imports.values())
    TopologicalSorter(imports).prepare()  # raises CycleError, which names the circle
