"""Plays the SDL example through xdotool, and checks what it does. Needs an X display of its own."""

import argparse
import json
import math
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Frame = dict[str, Any]
PATIENCE = 60


def output(*command: str) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=PATIENCE).stdout


def xdotool(words: str) -> str:
    return output("xdotool", *words.split()).decode().strip()


class Game:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process
        self.highest_disc = 0.0

    def frame(self) -> Frame:
        line = self.process.stdout.readline() if self.process.stdout else ""
        if not line:
            raise SystemExit("failed: the program ended")
        frame: Frame = json.loads(line)
        self.highest_disc = max(self.highest_disc, frame["disc"][1])
        if math.dist(frame["tip"], frame["disc"]) > 0.005:
            raise SystemExit(f"failed: the arm has left its disc: {frame}")
        return frame

    def until(self, what: str, holds: Callable[[Frame], bool]) -> Frame:
        deadline = time.monotonic() + PATIENCE
        while not holds(frame := self.frame()):
            if time.monotonic() > deadline:
                raise SystemExit(f"failed: {what}: {frame}")
        print(f"ok: {what}")
        return frame

    def throughout(self, what: str, holds: Callable[[Frame], bool]) -> None:
        """Checks every frame for a second, and at least thirty of them."""
        deadline, frames = time.monotonic() + 1, 0
        while frames < 30 or time.monotonic() < deadline:
            if not holds(frame := self.frame()):
                raise SystemExit(f"failed: {what}: {frame}")
            frames += 1
        print(f"ok: {what}")


def photograph(window: str, path: Path) -> None:
    output("import", "-window", window, str(path))
    data = output("convert", str(path), "-depth", "8", "rgb:-")
    pixels = list(zip(data[0::3], data[1::3], data[2::3], strict=True))
    for name, color in {"player": (0x90, 0x40, 0xD0), "arm": (0xFF, 0x6B, 0x10)}.items():
        shades = {tuple(channel * light // 100 for channel in color) for light in range(35, 101)}
        matching = {it for it in set(pixels) if any(math.dist(it, shade) < 4 for shade in shades)}
        if sum(pixel in matching for pixel in pixels) < 200:
            raise SystemExit(f"failed: {path} does not show the {name}")
    print(f"ok: {path.name} shows the player and the arm")


def play(game: Game, pictures: Path) -> None:
    start = game.until("the player stands", lambda it: math.dist(it["feet"], (0, 0, 2)) < 0.02)
    window = xdotool("search --sync --onlyvisible --name Footwork")
    xdotool(f"windowactivate --sync {window} mousemove --window {window} 400 200")
    xdotool("mousemove_relative 40 0 keydown w")
    game.throughout(
        "before the click, mouse and keys do nothing",
        lambda it: (
            it["yaw"] == 0 and not it["locked"] and math.dist(it["feet"], start["feet"]) < 0.02
        ),
    )
    game.throughout("the wall behind holds the camera in", lambda it: 5 < it["camera"][2] < 7)
    photograph(window, pictures / "sdl-start.png")

    xdotool("keyup w click 1")
    game.until("a click takes the mouse", lambda it: it["locked"] and it["relative"])
    game.throughout("and does not turn the view", lambda it: it["yaw"] == 0)
    xdotool("mousemove_relative 100 0")
    game.until("100 counts turn it 0.2 rad", lambda it: abs(it["yaw"] + 0.2) < 1e-4)
    xdotool("mousemove_relative -- -100 0")
    game.until("and back", lambda it: abs(it["yaw"]) < 1e-4)

    xdotool("keydown w")
    game.until("W climbs the stairs", lambda it: math.dist(it["feet"], (0, 1, -9.7)) < 0.02)
    game.throughout("the wall stops the player", lambda it: it["feet"][2] > -9.71)
    game.until("the camera catches up", lambda it: math.dist(it["camera"], (0, 4.2, -2.2)) < 0.05)
    photograph(window, pictures / "sdl-end.png")

    xdotool("keyup w key Escape")
    game.until("Escape lets the mouse go", lambda it: not it["locked"] and not it["relative"])
    xdotool("keydown s")
    game.throughout("and the keys with it", lambda it: it["feet"][2] < -9.68)
    xdotool("keyup s")
    # The pegs' tops are 140 classic units up, and the outer ones 320 from the middle.
    game.until("the smallest disc clears the pegs", lambda _: game.highest_disc > 140 * 0.005)
    game.until("and visits the last", lambda it: abs(it["disc"][0] - (5 + 320 * 0.005)) < 1e-3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the built example")
    parser.add_argument("--pictures", type=Path, default=Path(), help="where to save two frames")
    arguments = parser.parse_args()
    manager = subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)
    try:
        # A window that opens before its manager is ready never gets the focus.
        deadline = time.monotonic() + PATIENCE
        ask = ["xdotool", "get_num_desktops"]
        while subprocess.run(ask, capture_output=True, check=False).returncode:
            if time.monotonic() > deadline:
                raise SystemExit("failed: openbox did not start")
            time.sleep(0.1)
        with subprocess.Popen(
            [arguments.program, "--trace"], stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                play(Game(process), arguments.pictures)
            finally:
                process.kill()
    finally:
        manager.kill()


if __name__ == "__main__":
    main()
