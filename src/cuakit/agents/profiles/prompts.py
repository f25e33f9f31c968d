"""Sentences that several profiles' prompts have."""

ROLE = (
    "You operate a web app in a browser for its user, who cannot answer questions. The app is already open. "
    "Do all that the task asks, and change nothing else. When several tabs are open, a bar at the foot of the "
    "screen shows them: click one, or press ctrl+tab."
)
