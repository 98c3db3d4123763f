"""Blender's Mantaflow burning a torch, for wick_bench.

Reads the cells along a side of the domain. Then, for each count that it reads, simulates that many frames of one step
each, and prints the nanoseconds of processor time that a frame took.
"""

import sys
import tempfile
import time

import bpy


def add_fluid(kind: str) -> bpy.types.Modifier:
    modifier = bpy.context.object.modifiers.new("fluid", "FLUID")
    modifier.fluid_type = kind
    return modifier


def build_torch(cells: int, cache: str) -> bpy.types.Object:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 60
    bpy.context.scene.frame_end = 10000

    bpy.ops.mesh.primitive_ico_sphere_add(radius=0.11, location=(0, 0, 0.12), scale=(1, 1, 0.5))
    flow = add_fluid("FLOW").flow_settings
    flow.flow_type = "BOTH"
    flow.flow_behavior = "INFLOW"

    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, 0.5))
    domain = add_fluid("DOMAIN").domain_settings
    domain.domain_type = "GAS"
    domain.resolution_max = cells
    domain.use_adaptive_timesteps = False
    domain.timesteps_min = domain.timesteps_max = 1
    domain.use_adaptive_domain = domain.use_noise = False
    domain.vorticity = 0.1
    domain.cache_directory = cache
    domain.cache_type = "REPLAY"
    domain.cache_data_format = "OPENVDB"
    domain.openvdb_cache_compress_type = "NONE"
    domain.cache_frame_end = bpy.context.scene.frame_end
    return bpy.context.object


def check_burning(box: bpy.types.Object, cells: int) -> None:
    domain = box.evaluated_get(bpy.context.evaluated_depsgraph_get()).modifiers["fluid"].domain_settings
    if tuple(domain.domain_resolution) != (cells,) * 3 or not any(domain.flame_grid[:]):
        sys.exit("Mantaflow's domain has the wrong size, or no fire")


def main() -> None:
    cells = int(sys.stdin.readline())
    with tempfile.TemporaryDirectory() as cache:
        box = build_torch(cells, cache)
        scene = bpy.context.scene
        scene.frame_set(1)
        for line in sys.stdin:
            frames = int(line)
            start = time.process_time_ns()
            for _ in range(frames):
                scene.frame_set(scene.frame_current + 1)
            each = (time.process_time_ns() - start) / frames
            check_burning(box, cells)
            print(each, flush=True)


main()
