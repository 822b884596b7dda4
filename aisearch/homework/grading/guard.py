"""Imported in a submission's kernel, to undo a student's changes to what was given."""

import builtins
import sys
from types import ModuleType

from IPython import get_ipython

_MODULES = {m: dict(vars(m)) for name, m in sys.modules.items() if name.startswith("aisearch")}
_MODULES.pop(sys.modules[__name__])
_GIVEN = dict(vars(builtins))

if shell := get_ipython():
    shell.ask_exit = sys.exit  # otherwise exit() would end the kernel during some later cell


def keep(names: list[str], namespace: dict[str, object]) -> None:
    """Remember what a read-only cell has just given these names."""
    _GIVEN.update({name: namespace[name] for name in names if name in namespace})


def reset(names: list[str], namespace: dict[str, object]) -> None:
    """Put the package and these names back as they were."""
    namespace.update({name: _GIVEN[name] for name in names if name in _GIVEN})
    for module, original in _MODULES.items():
        for name in vars(module).keys() - original.keys():
            if not isinstance(vars(module)[name], ModuleType):
                delattr(module, name)
        vars(module).update(original)
