"""Loads Footwork through cffi, with the declarations read from its header."""

import re
from pathlib import Path
from typing import Any, cast

from cffi import FFI


class FootworkError(RuntimeError):
    """A call was refused."""


class Footwork:
    """`fwk.world_destroy(world)` calls `fwk_world_destroy`, and raises if it fails."""

    def __init__(self, header: Path, library: Path) -> None:
        text = header.read_text(encoding="utf-8")
        text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
        # Of the preprocessor, cffi takes only integer constants.
        text = re.sub(r"^#(?!define \w+ \d+$).*", "", text, flags=re.MULTILINE)
        self.ffi = FFI()
        self.ffi.cdef(text)
        self.c = cast(Any, self.ffi.dlopen(str(library)))
        self.check_version(self.c.FWK_VERSION_MAJOR, self.c.FWK_VERSION_MINOR)

    def __getattr__(self, name: str) -> Any:
        function = getattr(self.c, f"fwk_{name}")

        def checked(*arguments: Any) -> None:
            if function(*arguments) != self.c.FWK_STATUS_OK:
                message: Any = self.ffi.string(self.c.fwk_last_error())
                raise FootworkError(message.decode())

        return checked

    def get(self, name: str, *arguments: Any) -> Any:
        """Calls a function whose last parameter receives a value, and returns the value."""
        value = self.ffi.new(self._parameters(name)[-1])
        getattr(self, name)(*arguments, value)
        return value[0]

    def filled(self, name: str, *arguments: Any) -> Any:
        """Calls a function that ends in a struct and its size, and returns a pointer to it."""
        value = self.ffi.new(self._parameters(name)[-2])
        getattr(self, name)(*arguments, value, self.ffi.sizeof(value[0]))
        return value

    def listed(self, name: str, *arguments: Any) -> Any:
        """Calls a function that ends in a buffer, a capacity and a count, and returns the array."""
        count = self.get(name, *arguments, self.ffi.NULL, 0)
        items = self.ffi.new(f"{self._parameters(name)[-3].item.cname}[]", count)
        self.get(name, *arguments, items, count)
        return items

    def _parameters(self, name: str) -> Any:
        return self.ffi.typeof(getattr(self.c, f"fwk_{name}")).args
