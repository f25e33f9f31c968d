"""The web apps that tasks run on: ours, and the interface behind which any other can stand."""
