"""Makes every source of random numbers repeatable, and notices when one is used."""

import os
import random
from collections.abc import Callable
from typing import Any

_entropy = random.Random(0)
_raw_bits = _entropy.getrandbits


def install(on_draw: Callable[[], None]) -> None:
    real_seed = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(self, _raw_bits(64) if a is None else a, version)

    def noticed(draw: Callable[..., Any]) -> Callable[..., Any]:
        def drawing(*arguments: Any) -> Any:
            on_draw()
            return draw(*arguments)

        return drawing

    def urandom(size: int) -> bytes:
        return _raw_bits(size * 8).to_bytes(size, "little")

    shared = vars(random)["_inst"]
    methods = {"random": noticed(random.Random.random), "seed": seed}
    methods["getrandbits"] = noticed(random.Random.getrandbits)
    for name, method in methods.items():
        setattr(random.Random, name, method)
        setattr(random, name, getattr(shared, name))
    os.urandom = vars(random)["_urandom"] = noticed(urandom)


def seed(number: int) -> None:
    random.seed(number)
    _entropy.seed(number + 1)
