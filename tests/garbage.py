"""Finding what only the garbage collector could free."""

import contextlib
import gc


@contextlib.contextmanager
def garbage():
    """Gives a set, which afterwards holds the types of all that was left in cycles meanwhile."""
    found = set()
    gc.collect()
    gc.disable()  # a cycle that was found early would be saved, and keep alive whatever it refers to
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        yield found
        gc.collect()
        found.update(map(type, gc.garbage))
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()
