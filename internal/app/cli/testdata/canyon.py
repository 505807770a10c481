# Makes canyon.glb, a flight scene as Blender exports it: blender -b -P canyon.py -- canyon.glb
import math
import sys

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)


def last(name: str, colour: tuple = (), **properties: bool) -> bpy.types.Object:
    thing = bpy.context.object
    thing.name = name
    for key, value in properties.items():
        thing[key] = value
    if colour:
        material = bpy.data.materials.new(name)
        material.use_nodes = True
        material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = colour
        thing.data.materials.append(material)
    return thing


bpy.ops.mesh.primitive_grid_add(x_subdivisions=10, y_subdivisions=10, size=600, location=(0, 150, 0))
ground = last("Ground", (1, 1, 1, 1))
for vertex in ground.data.vertices:
    vertex.co.z = (vertex.co.x / 32) ** 2 + 6 * math.sin(vertex.co.y / 50)
bpy.ops.object.shade_smooth()
picture = bpy.data.images.new("sand", 16, 16)
picture.pixels = [c for i in range(256) for c in (0.8 - i * 7 % 5 / 40, 0.52 - i * 7 % 5 / 30, 0.28, 1)]
picture.pack()
nodes = ground.data.materials[0].node_tree
texture = nodes.nodes.new("ShaderNodeTexImage")
texture.image = picture
nodes.links.new(texture.outputs["Color"], nodes.nodes["Principled BSDF"].inputs["Base Color"])

bpy.ops.mesh.primitive_cone_add(vertices=7, radius1=9, radius2=3, depth=50, location=(0, 0, 15))
last("Tower", (0.5, 0.15, 0.08, 1))
bpy.ops.mesh.primitive_cone_add(vertices=7, radius1=25, radius2=12, depth=120, location=(-15, 170, 50))
last("Butte", (0.55, 0.2, 0.1, 1))
bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 45, 38))
last("Banner", (0.1, 0.3, 0.9, 1), scenery=True).scale = (6, 0.1, 3)
bpy.ops.mesh.primitive_plane_add(size=600, location=(0, 150, -1))
last("Pool", (0.05, 0.3, 0.4, 1), water=True)
bpy.ops.object.light_add(type="SUN")

bpy.ops.object.empty_add(location=(0, 0, 40))
last("Start")
for place in [(0, 90, 38), (-25, 260, 30)]:
    bpy.ops.object.empty_add(type="CIRCLE", location=place)
    last("Ring.001").scale = (6, 6, 6)
bpy.ops.mesh.primitive_torus_add(major_segments=12, minor_segments=4, major_radius=1.2, minor_radius=0.1, location=(70, 330, 34), rotation=(0, math.pi / 2, 0))
last("Ring.003", (0.9, 0.7, 0.1, 1)).scale = (7, 7, 7)
bpy.ops.object.shade_smooth()

bpy.ops.export_scene.gltf(filepath=sys.argv[-1], export_extras=True, export_lights=True)
