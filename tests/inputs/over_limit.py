"""Runs warren on an input that exceeds each documented limit, with a 1 GB memory limit, and expects a message that names the cause.

usage: over_limit.py WARREN [NAME...]. It prints the CPU time of each rejection.
"""
import base64
import json
import os
import resource
import struct
import subprocess
import sys
import tempfile
import zlib

MB = 1 << 20
BOX = {"at": [0, 0, 0], "size": [1, 1, 1]}
HALL = {"id": "hall", "boxes": [BOX], "sockets": [{"at": [0, 0, 0], "face": face} for face in ("+x", "-x", "+z", "-z")]}


def make_project(recipe=None, **fields):
    return json.dumps({"format": 1, "rooms": [HALL], "recipes": [{"id": "r", "method": "grow", **(recipe or {})}], **fields})


def pad_json(text):
    """Prepends nearly the maximum number of JSON values, in the form that is slowest to parse."""
    record = json.dumps({f"k{index}": "abc" for index in range(50)}, separators=(",", ":"))
    return '{"padding": [' + ",".join([record] * 95_000) + "]," + text[1:]


def make_sparse_writer(size):
    return lambda file: file.truncate(size)


def compress_zeros(size):
    compressor = zlib.compressobj(1)
    return b"".join(compressor.compress(bytes(MB)) for _ in range(size // MB)) + compressor.flush()


def make_png(width, height):
    def make_chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = make_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + make_chunk(b"IDAT", zlib.compress(bytes(100))) + make_chunk(b"IEND", b"")


def make_tmx(body, width=4, height=4, attributes=""):
    size = f'width="{width}" height="{height}" tilewidth="16" tileheight="16"'
    return f'<map orientation="orthogonal" {size} {attributes}>{body}</map>'


def make_layer(data, width=4, height=4):
    text = base64.b64encode(data).decode()
    return f'<layer name="solid" width="{width}" height="{height}"><data encoding="base64" compression="zlib">{text}</data></layer>'


def make_gltf(nodes=None, count=3, primitives=1, **fields):
    nodes = nodes or [{"mesh": 0}]
    return json.dumps({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": nodes,
                       "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}] * primitives}],
                       "accessors": [{"type": "VEC3", "componentType": 5126, "count": count}], **fields})


def make_nested_tables(depth, roll_count):
    tables = [{"id": f"t{index}", "entries": [{"table": f"t{index + 1}", "count": [roll_count, roll_count]}]} for index in range(depth)]
    return make_project(rooms=[{**HALL, "spawns": [{"table": "t0", "at": [0.5, 0, 0.5]}]}], entities=[{"id": "rat"}],
                   tables=[*tables, {"id": f"t{depth}", "entries": [{"entity": "rat"}]}])


def make_nodes(count, **fields):
    return [{"id": f"n{index}", **fields} for index in range(count)]


# File name, content factory, expected substring of the error message, and optional extra files.
CASES = [
    ("bytes.warren", lambda: make_sparse_writer(65 * MB), "limit of 64 MB"),
    ("nesting.warren", lambda: '{"format": 1, "a": ' + "[" * 1_000_000, "more than 64 deep"),
    ("numbers.warren", lambda: '{"format": 1, "a": [' + "0," * 30_000_000 + "0]}", "values"),
    ("objects.warren", lambda: '{"format": 1, "a": [' + "{}," * 20_000_000 + "0]}", "values"),
    ("keys.warren", lambda: json.dumps({"format": 1, **{f"k{index}": 0 for index in range(2_900_000)}}), "100000 keys"),
    ("prefabs.warren", lambda: pad_json(make_project(rooms=[{"id": f"r{index}"} for index in range(10_001)])), "limit is 10000"),
    ("boxes.warren", lambda: make_project(rooms=[{"id": "r", "boxes": [BOX] * 20_001}]), "limit is 20000"),
    ("sockets.warren", lambda: make_project(rooms=[{**HALL, "sockets": HALL["sockets"] * 251}]), "limit is 1000"),
    ("cells.warren", lambda: make_project(rooms=[{"id": "r", "boxes": [{**BOX, "size": [4097, 1, 1]}]}]), "to 4096"),
    ("list.warren", lambda: make_project(entities=make_nodes(100_001)), "limit is 100000"),
    ("rooms.warren", lambda: make_project({"rooms": 1_000_001}), "to 1000000"),
    ("locks.warren", lambda: make_project({"locks": [f"k{index}" for index in range(33)]}), "limit is 32"),
    ("nodes.warren", lambda: make_project({"method": "graph", "nodes": make_nodes(10_001)}), "limit is 10000"),
    ("runs.warren", lambda: make_project({"method": "graph", "nodes": make_nodes(9000, run=[1, 1000]),
                                     "edges": [{"from": "n0", "to": f"n{index}"} for index in range(1, 9000)]}), "10000"),
    ("table_depth.warren", lambda: make_nested_tables(90_000, 1), "nest fewer"),
    ("table_rolls.warren", lambda: make_nested_tables(6, 1000), "rolls"),
    ("table_cycle.warren", lambda: make_nested_tables(3, 1).replace('"table": "t3"', '"table": "t0"'), "itself"),
    ("tiles.warren", lambda: make_project({"method": "bsp", "size": [4097, 10]}), "4096"),
    ("floors.warren", lambda: make_project({"method": "caves", "size": [4096, 4096], "floors": 64}), "floors"),
    ("padded.warren", lambda: pad_json(make_project({"method": "caves", "size": [4096, 4096], "floors": 64})),
     "padded.warren: error: recipes[0].floors"),
    ("samples.warren", lambda: make_project({"method": "terrain", "size": [8193, 10]}), "to 8192"),
    ("scatter.warren", lambda: make_project({"method": "terrain", "size": [8192, 8192], "scatter": [
        {"id": "grass", "chance": 1, "tries": 16, "radius": 0.01}]}), "5000000"),
    ("heights.warren", lambda: make_project({"method": "terrain", "heights": "image", "image": "h.png"}), "h.png",
     {"h.png": make_png(60_000, 60_000)}),
    ("texture.warren", lambda: make_project(themes=[{"id": "t", "wall": {"texture": "t.png"}}]), "16384", {"t.png": make_png(60_000, 60_000)}),
    ("bytes.csv", lambda: make_sparse_writer(17 * MB), "limit of 16 MB"),
    ("columns.csv", lambda: "a," * 1001, "1000 columns"),
    ("cells.csv", lambda: "a,b\n" * 4_000_000, "2000000 cells"),
    ("rows.csv", lambda: "entity,health\n" + "".join(f"e{index},1\n" for index in range(600_000)), "20000"),
    ("bytes.tmx", lambda: make_sparse_writer(65 * MB), "limit of 64 MB"),
    ("size.tmx", lambda: make_tmx("", 100_000, 100_000), "4096"),
    ("unpacked.tmx", lambda: make_tmx(make_layer(compress_zeros(1100 * MB))), "layer"),
    ("layer_cells.tmx", lambda: make_tmx(make_layer(compress_zeros(16 * MB), 2048, 2048) * 100, 2048, 2048), "cells in its layers"),
    ("tiles.tmx", lambda: make_tmx('<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>'
                              + make_layer(zlib.compress(b"\1\0\0\0" * 4 * MB), 2048, 2048) * 8, 2048, 2048), "tiles"),
    ("nesting.tmx", lambda: make_tmx("<group>" * 1_000_000 + "</group>" * 1_000_000), "deep"),
    ("elements.tmx", lambda: make_tmx("<a/>" * 16_000_000), "limit"),
    ("points.tmx", lambda: make_tmx('<objectgroup><object><polygon points="' + "0,0 " * 15_000_000 + '"/></object></objectgroup>'), "points"),
    ("layers.tmx", lambda: make_tmx("<objectgroup/>" * 400_000), "layers"),
    ("objects.tmx", lambda: make_tmx("<objectgroup>" + '<object x="1" y="1"/>' * 300_000 + "</objectgroup>"), "objects"),
    ("numbers.tmx", lambda: make_tmx('<layer width="4" height="4"><data encoding="csv">' + "0," * 33_000_000 + "0</data></layer>"), "layer"),
    ("values.tmj", lambda: '{"layers": [' + "{}," * 20_000_000 + "{}]}", "values"),
    ("padded.tmj", lambda: pad_json(json.dumps({"orientation": "orthogonal", "width": 100_000, "height": 100_000,
                                              "tilewidth": 16, "tileheight": 16, "layers": []})), "4096"),
    ("values.ldtk", lambda: '{"levels": [' + "[]," * 20_000_000 + "{}]}", "values"),
    ("nesting.ldtk", lambda: "[" * 1_000_000, "deep"),
    ("bytes.glb", lambda: make_sparse_writer(513 * MB), "limit of 512 MB"),
    ("values.gltf", lambda: '{"nodes": [' + "{}," * 30_000_000 + "{}]}", "values"),
    ("nesting.gltf", lambda: make_gltf()[:-1] + ', "scene": ' + "[" * 1_000_000 + "]" * 1_000_000 + "}", "must be number"),
    ("nodes.gltf", lambda: make_gltf([{"children": [index + 1]} for index in range(100_000)] + [{"mesh": 0}]), "nested"),
    ("accessor.gltf", lambda: make_gltf(count=4_000_000_000), "more than"),
    ("padded.gltf", lambda: pad_json(make_gltf(count=4_000_000_000)), "more than"),
    ("vertices.gltf", lambda: make_gltf(count=3_000_000, primitives=1000), "more than"),
    ("copies.gltf", lambda: make_gltf([{"children": list(range(1, 100_000))}] + [{"mesh": 0}] * 99_999, count=30_000), "more than"),
    ("instances.gltf", lambda: make_gltf([{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {
        "TRANSLATION": 0, "SCALE": 0, "ROTATION": 0}}}}], count=29_000_000), "more than"),
]


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1024 * MB, 1024 * MB))


def check_rejection(warren, name, make_content, expected_message, extra_files=None):
    with tempfile.TemporaryDirectory() as directory:
        for file_name, content in {name: make_content(), **(extra_files or {})}.items():
            with open(os.path.join(directory, file_name), "wb") as file:
                content(file) if callable(content) else file.write(content.encode() if isinstance(content, str) else content)
        command = ["generate", name, "-o", "out.glb"] if name.endswith(".warren") else ["import", "out.warren", name]
        start_time = sum(os.times()[2:4])
        result = subprocess.run([warren, *command], cwd=directory, capture_output=True, text=True, preexec_fn=limit_memory)
        wrote_output = any(entry.startswith("out.") for entry in os.listdir(directory))
    is_rejected = result.returncode in (1, 2) and expected_message in result.stderr and not wrote_output
    print(f"{sum(os.times()[2:4]) - start_time:5.2f} s  {name}" + ("" if is_rejected else f"  FAILED with {result.returncode}: {result.stderr[:300]}"), flush=True)
    return is_rejected


if __name__ == "__main__":
    selected_cases = [case for case in CASES if len(sys.argv) < 3 or case[0] in sys.argv[2:]]
    results = [check_rejection(os.path.abspath(sys.argv[1]), *case) for case in selected_cases]
    sys.exit(0 if results and all(results) else 1)
