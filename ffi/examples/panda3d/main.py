"""Footwork in Panda3D, a Z-up engine, rendered off screen.

A character climbs stairs that Panda3D holds, while the Tower of Hanoi solves itself.
"""

import argparse
import math
from pathlib import Path
from typing import Any

from direct.showbase.ShowBase import ShowBase
from footwork import Footwork

from panda3d import core

TICK = 1 / 60
DISCS = 4
PURPLE = 0x9040D0
SETTINGS = """
load-display p3tinydisplay TinyOffscreenGraphicsPipe
print-pipe-types false
win-size 960 540
audio-library-name null
notify-level-device fatal
"""


def require(holds: bool, what: str) -> None:
    if not holds:
        raise SystemExit(f"failed: {what}")
    print(f"ok: {what}")


def paint(node: core.NodePath, rgb: int) -> None:
    color = core.LColor(core.LVector3(*rgb.to_bytes(3, "big")) / 255, 1)
    material = core.Material()
    material.set_diffuse(color)
    material.set_ambient(color)
    node.set_material(material, 1)


class Scene:
    def __init__(self, fwk: Footwork) -> None:
        self.fwk = fwk
        self.space = (fwk.c.FWK_AXES_Z_UP, 1.0)
        self.engine: Any = ShowBase(windowType="offscreen")
        self.set_up_view()

        self.world = fwk.get("world_create")
        self.solid((-8, -4, -1), (16, 14, 1), 0x707880)
        self.solid((-8, 7, 0), (16, 1, 3), 0x98A0A8)
        for step in range(5):
            self.solid((-5, 2 + 0.5 * step, 0.2 * step), (3, 5 - 0.5 * step, 0.2), 0xC0C0C0)
        config = fwk.filled("character_config_init")
        self.player = fwk.get("character_create", config, self.point_in((-3.5, 0, 0)))
        self.body = self.engine.render.attach_new_node("player")
        self.box((-0.25, -0.25, 0), (0.5, 0.5, 1.8), PURPLE).reparent_to(self.body)

        config = fwk.filled("hanoi_config_init")
        config.discs, config.scale, config.looping = DISCS, 0.007, False
        config.pose.position = self.point_in((2, 1, 0))
        self.hanoi = fwk.get("hanoi_create", config, fwk.ffi.NULL, fwk.ffi.NULL)
        parts = [(fwk.c.FWK_PART_BASE, 0), *((fwk.c.FWK_PART_PEG, peg) for peg in range(3))]
        parts += [(fwk.c.FWK_PART_DISC, disc) for disc in range(DISCS)]
        self.parts = {part: self.part_node(*part) for part in parts}
        fwk.hanoi_watch(self.hanoi)

    def set_up_view(self) -> None:
        self.engine.set_background_color(0.1, 0.12, 0.16, 1)
        self.engine.camLens.set_fov(62)
        self.engine.cam.set_pos(0, -9, 5)
        self.engine.cam.look_at(0, 2, 0.8)
        sun, sky = core.DirectionalLight("sun"), core.AmbientLight("sky")
        sun.set_direction((0.3, 0.5, -1))
        sun.set_color((0.65, 0.65, 0.65, 1))
        sky.set_color((0.4, 0.4, 0.4, 1))
        for light in (sun, sky):
            self.engine.render.set_light(self.engine.render.attach_new_node(light))

    def point_in(self, point: Any) -> Any:
        return self.fwk.get("point_from_host", self.space, tuple(point))

    def point_out(self, point: Any) -> core.LVector3:
        ours = self.fwk.get("point_to_host", self.space, point)
        return core.LVector3(ours.x, ours.y, ours.z)

    def box(self, corner: Any, size: Any, rgb: int) -> core.NodePath:
        node: core.NodePath = self.engine.loader.load_model("models/box")
        node.set_texture_off(1)
        node.set_pos(*corner)
        node.set_scale(*size)
        node.flatten_strong()
        paint(node, rgb)
        node.reparent_to(self.engine.render)
        return node

    def solid(self, corner: Any, size: Any, rgb: int) -> None:
        """Draws a box, and hands Footwork the engine's own interleaved buffers for it."""
        fwk = self.fwk
        holder: Any = self.box(corner, size, rgb).find("**/+GeomNode").node()
        geom = holder.get_geom(0).decompose()
        array, triangles = geom.get_vertex_data().get_array(0), geom.get_primitive(0)
        vertices = fwk.ffi.from_buffer(array.get_handle().get_data())
        indices = fwk.ffi.from_buffer(triangles.get_vertices().get_handle().get_data())
        mesh = fwk.filled("mesh_init")
        mesh.vertices, mesh.vertex_count = vertices, array.get_num_rows()
        mesh.vertex_stride = array.get_array_format().get_stride()
        mesh.indices, mesh.triangle_count = indices, triangles.get_num_primitives()
        if triangles.get_index_stride() == 2:
            mesh.index_format = fwk.c.FWK_INDEX_FORMAT_UINT16
        mesh.space = self.space
        shape = fwk.get("shape_create_mesh", mesh)
        fwk.get("world_add", self.world, shape, fwk.ffi.NULL)
        fwk.shape_destroy(shape)

    def part_node(self, part: int, index: int) -> core.NodePath:
        data = core.GeomVertexData("part", core.GeomVertexFormat.get_v3n3(), core.Geom.UH_static)
        positions = core.GeomVertexWriter(data, "vertex")
        normals = core.GeomVertexWriter(data, "normal")
        vertices = self.fwk.listed("hanoi_get_vertices", self.hanoi, part, index)
        for vertex in vertices:
            positions.add_data3(self.point_out(vertex.position))
            normal = self.fwk.get("direction_to_host", self.space, vertex.normal)
            normals.add_data3(normal.x, normal.y, normal.z)
        triangles = core.GeomTriangles(core.Geom.UH_static)
        for corner in self.fwk.listed("hanoi_get_indices", self.hanoi, part, index):
            triangles.add_vertex(corner)
        geom, holder = core.Geom(data), core.GeomNode("part")
        geom.add_primitive(triangles)
        holder.add_geom(geom)
        node: core.NodePath = self.engine.render.attach_new_node(holder)
        paint(node, self.fwk.get("hanoi_get_color", self.hanoi, part, index))
        return node

    def run(self, seconds: float) -> None:
        """Walks along +Y and plays the animation, then moves the engine's nodes to match."""
        fwk = self.fwk
        intent = fwk.filled("intent_init")
        intent.movement.y = 1
        for _ in range(round(seconds / TICK)):
            fwk.character_step(self.player, self.world, intent, TICK)
            fwk.hanoi_advance(self.hanoi, TICK, fwk.ffi.NULL)
        info = fwk.filled("character_get_info", self.player)
        self.body.set_pos(self.point_out(info.feet))
        for part, node in self.parts.items():
            pose = fwk.get("pose_to_host", self.space, fwk.get("hanoi_get_pose", self.hanoi, *part))
            at, turn = pose.position, pose.rotation
            node.set_pos_quat((at.x, at.y, at.z), core.LQuaternion(turn.w, turn.x, turn.y, turn.z))

    def photograph(self, path: Path) -> core.PNMImage:
        image = core.PNMImage()
        for _ in range(2):
            self.engine.graphicsEngine.render_frame()
        self.engine.win.get_screenshot(image)
        image.write(core.Filename.from_os_specific(str(path)))
        return image

    def shows(self, image: core.PNMImage, point: core.LVecBase3, rgb: int) -> bool:
        """Whether the picture has that hue where `point` is."""
        screen = core.LPoint2()
        self.engine.camLens.project(
            self.engine.cam.get_relative_point(self.engine.render, point), screen
        )
        x, y = (1 + screen.x) * image.get_x_size() / 2, (1 - screen.y) * image.get_y_size() / 2
        wanted = core.LVector3(*rgb.to_bytes(3, "big")).normalized()
        return wanted.dot(image.get_xel(int(x), int(y)).normalized()) > 0.995


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("header", type=Path, help="footwork.h")
    parser.add_argument("library", type=Path, help="the shared library")
    parser.add_argument("--pictures", type=Path, default=Path(), help="where to save two frames")
    arguments = parser.parse_args()
    core.load_prc_file_data("", SETTINGS)
    fwk = Footwork(arguments.header, arguments.library)
    scene = Scene(fwk)
    smallest = scene.parts[fwk.c.FWK_PART_DISC, 0]
    color = fwk.get("hanoi_get_color", scene.hanoi, fwk.c.FWK_PART_DISC, 0)
    rim = core.LVector3(0, -0.35, 20 * 0.007)

    # Halfway through its first move, the smallest disc is 0.75 * 60 above the pegs' tops.
    scene.run(0.25)
    peak = (20 * DISCS + 40 + 45) * 0.007
    require(abs(smallest.get_z() - peak) < 0.02, "the first disc is at the top of its arc")
    image = scene.photograph(arguments.pictures / "panda3d-start.png")
    require(scene.shows(image, smallest.get_pos() + rim, color), "it is drawn there")

    scene.run(8)
    require(
        math.dist(tuple(scene.body.get_pos()), (-3.5, 6.7, 1)) < 0.02,
        "the player is up the stairs, at the wall",
    )
    last_peg = 2 + (2 * (50 + 20 * DISCS) + 20) * 0.007
    top = (last_peg, 1, 20 * DISCS * 0.007)
    require(math.dist(tuple(smallest.get_pos()), top) < 1e-4, "the tower is on the last peg")
    image = scene.photograph(arguments.pictures / "panda3d-end.png")
    require(scene.shows(image, smallest.get_pos() + rim, color), "the tower is drawn there")
    require(scene.shows(image, scene.body.get_pos() + (0, 0, 1), PURPLE), "and so is the player")

    fwk.hanoi_destroy(scene.hanoi)
    fwk.character_destroy(scene.player)
    fwk.world_destroy(scene.world)


if __name__ == "__main__":
    main()
