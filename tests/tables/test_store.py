import threading
import weakref

import numpy as np
import pytest

from engine.tables import TableSpec, build, load

SIZE = 5_000


def counting(name="count", needs=()):
    """A spec, and the list that grows each time that it is filled."""
    fills = []

    def fill(table, needed, on_share):
        fills.append(name)
        table[:] = np.arange(SIZE) % 251 + sum(needed)
        on_share(1.0)

    return TableSpec(name, name, SIZE, fill, needs), fills


def ignore(spec, share):
    pass


def test_a_table_is_built_once_after_those_it_needs_and_searchers_share_it(table_folder):
    small, _ = counting("small")
    large, fills = counting("large", (small,))
    assert load(large) is None
    told = []
    for _ in range(2):
        build(large, table_folder, lambda spec, share: told.append((spec.name, share)))
    assert told == [("small", 0), ("small", 1), ("large", 0), ("large", 1)]
    assert (fills, load(large)[7]) == (["large"], 14)
    assert load(large) is load(large)
    unheld = weakref.ref(load(large))
    assert unheld() is None


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:-1],
    "longer": lambda data: data + b"\0",
    "zeroed": lambda data: bytes(len(data)),
    "one bit": lambda data: data[:99] + bytes([data[99] ^ 4]) + data[100:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_table_is_not_trusted_and_is_rebuilt(table_folder, damage):
    spec, fills = counting()
    whole = build(spec, table_folder, ignore).tobytes()
    path = table_folder / "count.table"
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert load(spec) is None
    build(spec, table_folder, ignore)
    assert (load(spec).tobytes(), len(fills)) == (whole, 2)


def test_one_tables_file_does_not_pass_for_anothers(table_folder):
    build(counting("one")[0], table_folder, ignore)
    (table_folder / "one.table").rename(table_folder / "two.table")
    assert load(counting("two")[0]) is None


def test_a_build_that_is_interrupted_leaves_no_table(table_folder):
    def interrupt(spec, share):
        if share:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build(counting()[0], table_folder, interrupt)
    assert not list(table_folder.glob("*.t*"))


def test_builders_that_start_together_do_the_work_once(table_folder):
    spec, fills = counting()
    together = threading.Barrier(3)

    def meet(spec, share):
        if share == 0:
            together.wait(30)

    threads = [threading.Thread(target=build, args=(spec, table_folder, meet)) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert fills == ["count"]
