"""A Battlesnake on Flask's development server, as contestants run theirs. It chases its tail."""

from flask import Flask, request

app = Flask(__name__)
games = {}


@app.get("/")
def info():
    return {"apiversion": "1", "author": "tests", "color": "#336699"}


@app.post("/start")
def start():
    games[request.get_json()["game"]["id"]] = ["up", "right", "down", "left"]
    return "ok"


@app.post("/move")
def move():
    state = request.get_json()
    return {"move": games[state["game"]["id"]][state["turn"] % 4]}


@app.post("/end")
def end():
    del games[request.get_json()["game"]["id"]]
    return "ok"


app.run(host="127.0.0.1", port=0)
