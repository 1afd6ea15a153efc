"""Coverage-guided fuzzing of every parser, and of using whatever it reads. Run by `make fuzz`.

An input's first byte picks its target. Name targets to run only those: `python -m tools.fuzz games answers`.
Other arguments are libFuzzer's, so the name of a file that it saved replays that input.
"""

import sys
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from random import Random
from tempfile import TemporaryDirectory

from tools.fuzz_mutations import mutate_input

TARGETS = ("deals", "games", "answers", "recovery", "history", "conditions")
_PACKAGES = ("model", "formats", "workspace", "checker", "analysis.conditions")


def _import_fuzzed_modules() -> None:
    """Import the lazily loaded modules now, so that atheris instruments them."""
    for name in _PACKAGES:
        package = import_module(f"cardtable.{name}")
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)


def run_check(data: bytes, target: str = "deals") -> int:
    """Run the check of `target` on `data`, and return the number of items parsed. A failed check raises."""
    from tools.fuzz_checks import CHECKS

    return CHECKS[target](data)


def main(arguments: list[str]) -> None:
    import atheris

    with atheris.instrument_imports(include=["cardtable"]):
        _import_fuzzed_modules()
    from tools.fuzz_seeds import list_seeds

    selected_targets = [name for name in TARGETS if name in arguments] or TARGETS
    options = [argument for argument in arguments if argument not in TARGETS]

    def check_one(data: bytes) -> None:
        if data and (name := TARGETS[data[0] % len(TARGETS)]) in selected_targets:
            run_check(data[1:], name)

    def mutate_data(data: bytes, max_size: int, seed: int) -> bytes:
        rng = Random(seed)
        if rng.random() < 0.3:
            return bytes(atheris.Mutate(data, max_size))
        return (data[:1] + mutate_input(data[1:], rng))[:max_size]

    with TemporaryDirectory() as corpus:
        for name in selected_targets:
            for number, seed in enumerate(list_seeds(name)):
                Path(corpus, f"{name}-{number}").write_bytes(bytes([TARGETS.index(name)]) + seed)
        if not any(Path(argument).is_file() for argument in options):
            options.append(corpus)
        atheris.Setup([sys.argv[0], "-timeout=20", "-len_control=0", *options], check_one, custom_mutator=mutate_data)
        atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1:])
