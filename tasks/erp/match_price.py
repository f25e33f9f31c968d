# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from ._matching import match


def make(rng):
    lines = [("H300", 12, 86), ("H310", 15, 54.75), ("H320", 50, 7.35)]
    correction = ("H310", "Unit Price:", 54.75)
    return match(rng, "Ironvale Hardware", "IH-6248", "PO-0013", lines, billed=2277, correction=correction)
