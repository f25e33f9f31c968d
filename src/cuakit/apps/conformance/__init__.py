"""The conformance checks that need only an app. `cuakit.testing` adds the rest, and is their public home."""
