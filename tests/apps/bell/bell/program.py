"""Counts the rings of a bell, and answers the routes that a task's setup and reward use."""

from flask import Flask, redirect, request
from waitress import create_server

app, states = Flask(__name__), {}


@app.get("/")
def page():
    return f"<p>Rung {states['current_state']['rings']} times<form method=post><button>Ring</button></form>"


@app.post("/")
def ring():
    states["current_state"] = {"rings": states["current_state"]["rings"] + 1}
    return redirect("/", 303)


@app.post("/post")
def set_up():
    states["initial_state"] = states["current_state"] = request.json["state"]
    return {"success": True, "state": states["current_state"]}


@app.get("/go")
def read():
    return states


server = create_server(app, host="127.0.0.1", port=0)
print(server.effective_port, flush=True)
server.run()
