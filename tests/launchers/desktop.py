"""A real X display with a window manager, and a person's hands on it."""

import os
import shutil
import subprocess

from tests.support import until

# Looked up now, since the tests empty the PATH.
TOOLS = {name: shutil.which(name) for name in ("Xvfb", "openbox", "xdotool", "xprop")}


class Desktop:
    """Xvfb and openbox, on a screen that is too low for the window's usual size."""

    width, height = 1280, 800

    def __init__(self, home):
        missing = [name for name, path in TOOLS.items() if not path]
        assert not missing, f"These tests need {', '.join(missing)}: see docs/launchers.md"
        screen = f"{self.width}x{self.height}x24"
        command = [TOOLS["Xvfb"], "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.display = ":" + server.stdout.readline().strip()
        self._env = {"DISPLAY": self.display, "HOME": str(home), "PATH": os.defpath, "LC_ALL": "C.UTF-8"}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._processes = [subprocess.Popen([TOOLS["openbox"]], env=self._env, **quiet), server]
        until(lambda: "window id" in self._run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"))

    def windows(self):
        """The ids of the windows on the screen."""
        listed = self._run("xprop", "-root", "_NET_CLIENT_LIST").partition("#")[2]
        return [str(int(each, 16)) for each in listed.replace(",", " ").split()]

    def window(self):
        """The only window, once it has the focus."""
        until(lambda: self.windows() == [self.xdotool("getactivewindow")])
        return self.windows()[0]

    def pid(self):
        """The process of the only window."""
        return int(self.xdotool("getwindowpid", self.window()))

    def property(self, name):
        """An X property of the only window, as text."""
        return self._run("xprop", "-id", self.window(), name)

    def geometry(self):
        """The only window's x, y, width and height."""
        lines = self.xdotool("getwindowgeometry", "--shell", *self.windows()).splitlines()
        return [int(line.partition("=")[2]) for line in lines[1:5]]

    def press(self, *keys):
        """Press keys, one after the other."""
        self.xdotool("key", "--delay", "40", *keys)

    def close_window(self):
        """Close the only window, through the window manager."""
        self.window()
        self.press("alt+F4")

    def xdotool(self, *arguments):
        """What xdotool prints."""
        return self._run("xdotool", *arguments)

    def end(self):
        """Stop the display, which takes its windows with it."""
        for process in self._processes:
            with process:
                process.terminate()

    def _run(self, tool, *arguments):
        done = subprocess.run([TOOLS[tool], *arguments], env=self._env, capture_output=True, text=True)
        return done.stdout.strip()
