"""One module for each app, which `test_every_app.py` runs.

Each function whose name has no underscore in front takes a `HeadlessApp` and a `Random`. It does something, yields,
and then takes it back. `BROWSING` holds the paths that only say where the user is and what they have seen.
`FINAL` names each action that changes a record and has no reverse, with the reason.
"""
