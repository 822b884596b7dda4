"""Imported in a submission's kernel, to undo a student's changes to the package."""

import sys
from types import ModuleType

from IPython import get_ipython

_MODULES = {m: dict(vars(m)) for name, m in sys.modules.items() if name.startswith("aisearch")}
_MODULES.pop(sys.modules[__name__])

if shell := get_ipython():
    shell.ask_exit = sys.exit  # otherwise exit() would end the kernel during some later cell


def reset() -> None:
    """Put the package back as it was."""
    for module, original in _MODULES.items():
        for name in vars(module).keys() - original.keys():
            if not isinstance(vars(module)[name], ModuleType):
                delattr(module, name)
        vars(module).update(original)
