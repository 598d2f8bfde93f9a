"""Prints the rows of stored_hashes.txt, without their hashes: every recipe of the samples and of this directory."""
import json
from pathlib import Path

print("generator 0")
for path in sorted([*Path("tests/game").glob("*.warren"), *Path("resources/samples").rglob("*.warren")]):
    project = json.loads(path.read_text(encoding="utf-8"))
    difficulties = project.get("difficulties") or ["-"]
    for recipe in project["recipes"]:
        for difficulty, players in ((difficulties[0], 1), (difficulties[-1], 3)):
            print(path, recipe["id"], difficulty, players, "none")
