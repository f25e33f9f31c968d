# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from ._matching import match


def make(rng):
    lines = [("K200", 150, 14.8), ("K210", 64, 9.6), ("K220", 60, 12.25)]
    return match(
        rng,
        "Kestrel Packaging",
        "KP-9027",
        "PO-0012",
        lines,
        billed=3723,
        correction=("K210", "Quantity:", 64),
    )
