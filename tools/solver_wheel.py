"""Downloads endplay's wheel at a pinned hash, and unpacks it with its licences.

endplay has no wheel after Python 3.13, and its source archive does not build. The 3.13 wheel holds only Python modules
and DDS as a plain shared library, so it also runs under later versions.
"""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ENDPLAY_VERSION = "0.5.12"
WHEEL_HASHES = (
    "4e16be0e96e9710dce930bad978318330673497ed8670befeed8e141a0df87d2",  # macOS, x86-64
    "947843172b2c07fdfa7f0205f18a4324b0ec4ab9f3ef5ae03cb7f779be725c47",  # macOS, Arm
    "d6a9cacce0590b16dd7e7210e57850c54ad3a2e409b704323e5ff8aeece99699",  # glibc, x86-64
    "6fb5763de5a21aa3d96b4abbc94c2a45a0b3ba6c2388c3961f687ec762149e96",  # glibc, Arm
    "491879a06909aef95ae31175e6bc6b18a3f0e8e6dbbff15417a188cc168745b9",  # musl, x86-64
    "96487218f419cfdc8f7972b893f2da0954d2919208a0dc775e29359517a61190",  # musl, Arm
    "135331d454073a96e3ff5e54aa861a73b82af9d246376ab3c7b483cb587e72a9",  # Windows, x86-64
)


def unpack_endplay(output_directory: Path, *pip_options: str) -> str | None:
    """Write the package `endplay` into `output_directory`, and return its wheel's platform tag.

    Return None if the index has no wheel for the platform. Raise RuntimeError if pip fails for another reason, such
    as a wrong hash.
    """
    with tempfile.TemporaryDirectory() as download_directory:
        requirements_path = Path(download_directory, "requirements.txt")
        hash_options = " ".join(f"--hash=sha256:{wheel_hash}" for wheel_hash in WHEEL_HASHES)
        requirements_path.write_text(f"endplay=={ENDPLAY_VERSION} {hash_options}\n")
        process = subprocess.run(
            [
                *(sys.executable, "-P", "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"),
                *("--python-version=3.13", "--abi=cp313", *pip_options),
                *(f"--requirement={requirements_path}", f"--dest={download_directory}"),
            ],
            stderr=subprocess.PIPE,
            errors="replace",
        )
        if "No matching distribution" in process.stderr:
            return None
        if process.returncode:
            raise RuntimeError(f"pip could not download endplay {ENDPLAY_VERSION}:\n{process.stderr}")
        [wheel_path] = Path(download_directory).glob("*.whl")
        with zipfile.ZipFile(wheel_path) as wheel:
            wheel.extractall(output_directory, [name for name in wheel.namelist() if name.startswith("endplay/")])
            licence = wheel.read(f"endplay-{ENDPLAY_VERSION}.dist-info/LICENCE")
    (output_directory / "endplay/LICENCE").write_bytes(licence)
    return wheel_path.stem.rpartition("-")[2]
