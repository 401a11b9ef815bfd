from numba.core.caching import NullCache

from engine.compiled import kernel, new, struct


def compiled_afresh(function):
    compiled = kernel(function)
    compiled._cache = NullCache()
    return compiled


def test_structs_declared_late_may_use_one_name_for_a_field_and_a_method():
    @struct
    class Crate:
        apples: int

    crate = new(Crate)
    crate.apples = 3
    assert compiled_afresh(lambda crate: crate.apples)(crate) == 3

    @struct
    class Tree:
        branches: int

        def apples(self):
            return 2 * self.branches

    tree = new(Tree)
    tree.branches = 5
    assert compiled_afresh(lambda crate, tree: crate.apples + tree.apples())(crate, tree) == 13
