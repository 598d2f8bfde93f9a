"""Run inside Blender with a GLB or OBJ file after "--". Prints the counts of imported objects."""
import sys

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's importer uses a name that Debian's NumPy has dropped.
file = sys.argv[-1]
bpy.ops.wm.read_factory_settings(use_empty=True)
(bpy.ops.wm.obj_import if file.endswith(".obj") else bpy.ops.import_scene.gltf)(filepath=file)
objects = bpy.data.objects
kinds = [scene_object.get("kind") for scene_object in objects]
triangle_count = sum(len(scene_object.data.polygons) for scene_object in objects if scene_object.type == "MESH")
print(f"rooms {kinds.count('room')} doors {kinds.count('door')} spawns {kinds.count('spawn')}")
print(f"triangles {triangle_count} textured {any(image.size[0] > 0 for image in bpy.data.images)}")
