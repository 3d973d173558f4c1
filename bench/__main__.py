import sys
from importlib import import_module

USUAL = (
    "fairness",
    "children",
    "called",
    "youngest",
    "mashing",
    "obedient",
    "voice",
    "latency",
    "footprint",
    "length",
)
LONG = ("presets", "history", "soak")

for name in sys.argv[1:] or USUAL:
    if name not in (*USUAL, *LONG):
        sys.exit(f"there is no figure {name}; choose from {', '.join((*USUAL, *LONG))}")
    module = import_module(f"bench.{name}")
    print(f"\n{module.__doc__.splitlines()[0]}", flush=True)
    module.main()
