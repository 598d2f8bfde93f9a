"""Times whole commands on a typical input, and on inputs 10 and 100 times as large.

usage: commands.py WARREN [FILTER...]. Runs only the benchmarks whose names contain a FILTER.
"""
import base64
import copy
import json
import os
import pathlib
import resource
import struct
import subprocess
import sys
import tempfile

FACILITY = json.loads((pathlib.Path(__file__).parents[2] / "resources/samples/facility/facility.warren").read_text())
FACES = {"+x": (2, 1), "-x": (0, 1), "+z": (1, 2), "-z": (1, 0)}


def make_hall(name, side=3, **fields):
    sockets = [{"at": [x * (side - 1) // 2, 0, z * (side - 1) // 2], "face": face} for face, (x, z) in FACES.items()]
    return {"id": name, "boxes": [{"at": [0, 0, 0], "size": [side, 1, side]}], "sockets": sockets, **fields}


def make_project(rooms, recipe=None, **fields):
    return {"format": 1, "rooms": rooms, "recipes": [{"id": "r", "method": "grow", "rooms": 100, **(recipe or {})}], **fields}


def make_prefab_project(count):
    result = copy.deepcopy(FACILITY)
    originals = result["rooms"]
    result["rooms"] = originals + [{**originals[index % len(originals)], "id": f"copy{index}", "limit": [0, None]}
                                 for index in range(count - len(originals))]
    return result


def make_shape_project(count):
    """Every prefab has a distinct shape, unlike in make_prefab_project."""
    def make_room(index):
        width, depth, door = 2 + index % 23, 2 + index // 23 % 23, index // 529
        return {"id": f"r{index}", "boxes": [{"at": [0, 0, 0], "size": [width, 1, depth]}], "sockets": [
            {"at": [0, 0, door % depth], "face": "-x"}, {"at": [width - 1, 0, index % depth], "face": "+x"},
            {"at": [door % width, 0, 0], "face": "-z"}]}

    return make_project([make_room(index * 7) for index in range(count)], {"loops": 3, "locks": ["red", "blue"]})


def make_box_project(count):
    room = make_hall("comb")
    room["boxes"] += [{"at": [3 + index % 200, 0, 2 + index // 200], "size": [1, 1 + index % 2, 1]} for index in range(count)]
    return make_project([room, make_hall("plain")], {"rooms": 10})


def make_prop_project(count):
    crates = [{"id": "crate", "at": [2 + index % 100 * 0.6, 0, 2 + index // 100 * 0.6], "chance": 0.5} for index in range(count)]
    return make_project([make_hall("store", 65, props=crates)], {"rooms": 5})


def make_table_project(count):
    entities = [{"id": f"e{index}", "kind": "enemy", "health": 10 + index % 50} if index % 2 else
                {"id": f"e{index}", "rounds": {"gun": 1 + index % 9}} for index in range(count)]
    tables = [{"id": f"t{first}", "chance": 0.5, "entries": [{"entity": entity["id"]} for entity in entities[first:first + 10]]}
             for first in range(0, count, 10)]
    rooms = [make_hall(f"r{first}", spawns=[{"table": table["id"], "at": [1.5, 0, 1.5]} for table in tables[first:first + 5]])
             for first in range(0, len(tables), 5)]
    return make_project(rooms, entities=entities, tables=tables, weapons=[{"id": "gun"}], loadout=["gun"], difficulties=["easy"])


def make_graph_project(count, **fields):
    edges = [{"from": f"n{index - 1 if index % 4 else index - 3}", "to": f"n{index}"} for index in range(1, count)]
    recipe = {"method": "graph", "nodes": [{"id": f"n{index}", **fields} for index in range(count)], "edges": edges}
    return make_project([make_hall("small"), make_hall("large", 5)], recipe)


def make_csv_sheet(count):
    return "table,entity,weight,health\n" + "".join(f"t{index // 10},e{index},{1 + index % 7},5\n" for index in range(count))


def make_gltf_mesh(count):
    """Returns a floor of `count` triangles, with two walls."""
    strip_count = count // 2
    vertices = [(x * 8 / strip_count, 0, z) for strip in range(strip_count)
               for x, z in ((strip, 0), (strip, 8), (strip + 1, 0), (strip + 1, 0), (strip, 8), (strip + 1, 8))]
    vertices += [(x, y, z) for z in (0, 8) for x, y in ((0, 0), (8, 0), (0, 3), (0, 3), (8, 0), (8, 3))]
    data = b"".join(struct.pack("<3f", *vertex) for vertex in vertices)
    return {"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": len(vertices)}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "buffers": [{"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}]}


def get_facility_project(_):
    return FACILITY


GENERATE = "generate in.warren -o out.json"
# Benchmark name, base count, input factory and command line.
BENCHMARKS = [
    *[(f"rooms, generate to {kind}", 100, get_facility_project, f"generate in.warren --rooms COUNT -o out.{kind}") for kind in ("json", "glb")],
    ("rooms, analyze 100 seeds", 30, get_facility_project, "analyze in.warren --rooms COUNT --seeds 1..100"),
    ("seeds, analyze", 200, get_facility_project, "analyze in.warren --seeds 1..COUNT"),
    ("prefabs, generate", 50, make_prefab_project, GENERATE),
    ("prefabs, check", 30, make_prefab_project, "check in.warren"),
    ("prefabs, pack", 30, make_prefab_project, "pack in.warren -o out.warrenpack"),
    ("prefabs, analyze", 30, make_prefab_project, "analyze in.warren --seeds 1..100"),
    ("shapes, generate with loops", 50, make_shape_project, GENERATE),
    ("shapes, check", 30, make_shape_project, "check in.warren"),
    ("boxes, generate to glb", 100, make_box_project, "generate in.warren -o out.glb"),
    ("boxes, check", 100, make_box_project, "check in.warren"),
    ("props, generate to glb", 100, make_prop_project, "generate in.warren -o out.glb"),
    ("props, check", 100, make_prop_project, "check in.warren"),
    ("entities, generate", 200, make_table_project, GENERATE),
    ("entities, analyze", 200, make_table_project, "analyze in.warren --seeds 1..100"),
    ("entities, tune", 200, make_table_project, "tune in.warren --target easy=1.5 -o out.warren"),
    ("entities, tables", 200, make_table_project, "tables in.warren -o out.csv"),
    ("nodes, generate", 50, make_graph_project, GENERATE),
    ("optional nodes, generate", 50, lambda count: make_graph_project(count, chance=0.5), GENERATE),
    ("rows, import", 200, make_csv_sheet, "import out.warren in.csv"),
    ("triangles, import", 5000, make_gltf_mesh, "import out.warren in.gltf"),
]


def measure_command(warren, make_input, command, count):
    """Returns the formatted median CPU time of up to 21 runs. Stops early after one second in total."""
    arguments = command.replace("COUNT", str(count)).split()
    times = []
    with tempfile.TemporaryDirectory() as directory_name:
        directory = pathlib.Path(directory_name)
        content = make_input(count)
        (directory / next(argument for argument in arguments if argument.startswith("in."))).write_text(content if isinstance(content, str) else json.dumps(content))
        while len(times) < 21 and sum(times) < 1:
            start_time = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            result = subprocess.run([warren, *arguments], cwd=directory, capture_output=True, text=True)
            times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start_time)
            if result.returncode != 0:
                return f"failed with {result.returncode}: {(result.stderr + result.stdout)[:200]}"
            for output_file in directory.glob("out.*"):
                output_file.unlink()
    return f"{1000 * sorted(times)[len(times) // 2]:9.1f} ms"


for benchmark_name, base_count, make_input, command in BENCHMARKS:
    if len(sys.argv) < 3 or any(name_filter in benchmark_name for name_filter in sys.argv[2:]):
        timings = [measure_command(os.path.abspath(sys.argv[1]), make_input, command, base_count * scale) for scale in (1, 10, 100)]
        print(f"{base_count:5} {benchmark_name:30}", *timings, flush=True)
