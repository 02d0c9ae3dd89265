"""Run `check_installed.py` on a portable wheel, in a root folder with glibc 2.17 and no compiler.

    python packaging/check_portable.py WHEEL

The root holds conda-forge's Python and CentOS 7's glibc, and not even a shell. It needs Linux on
x86-64 with user namespaces, `uv` and `micromamba`.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from build_portable import GLIBC, ROOT

# The mounts belong to a namespace of their own, and end with it.
ENTER = """
mount --rbind /dev dev && mount --rbind /proc proc &&
exec env -i HOME=/tmp PYTHONHOME=/ "$(PATH=$PATH:/usr/sbin command -v chroot)" . /bin/python "$@"
"""


def furnish(root: Path, wheel: Path, python: str) -> None:
    # NumPy's and SciPy's wheels need libstdc++.
    system = [f"python={python}", f"sysroot_linux-64={GLIBC}", "libstdcxx"]
    subprocess.run(["micromamba", "create", "-qyp", root, "-c", "conda-forge", *system], check=True)
    (root / "lib64").symlink_to("x86_64-conda-linux-gnu/sysroot/lib64")
    for folder in ("dev", "proc", "tmp"):
        (root / folder).mkdir()
    for folder in ("packaging", "src"):
        shutil.copytree(ROOT / folder, root / "checkout" / folder)
    platform = f"--python-platform=x86_64-manylinux_{GLIBC.replace('.', '_')}"
    install = ["uv", "pip", "install", "-q", "-p", root / "bin/python", "--only-binary=:all:"]
    subprocess.run([*install, platform, wheel], check=True)


def check(wheel: Path, python: str) -> None:
    with TemporaryDirectory() as scratch:
        root = Path(scratch, "root")
        furnish(root, wheel, python)
        inside = ["unshare", "--map-root-user", "--mount", "sh", "-c", ENTER, "sh"]
        glibc = "import os; print(os.confstr('CS_GNU_LIBC_VERSION'))"
        for arguments in (["-c", glibc], ["/checkout/packaging/check_installed.py", "--compiled"]):
            subprocess.run([*inside, *arguments], cwd=root, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Check a portable wheel on an old, bare Linux.")
    parser.add_argument("wheel", type=Path)
    wheel = parser.parse_args().wheel
    minor = re.search(r"-cp3(\d+)-.*\.whl$", wheel.name)
    if not (minor and wheel.is_file()):
        parser.error(f"{wheel} is not a wheel for CPython")
    try:
        check(wheel, f"3.{minor[1]}")
    except subprocess.CalledProcessError as error:
        sys.exit(f"The check failed: {error}")


if __name__ == "__main__":
    main()
