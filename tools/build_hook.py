"""The hatch build hook that adds the solver, endplay, to Card Table's wheel."""

import atexit
import shutil
import sys
import sysconfig
import tempfile
from importlib import metadata
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.append(str(Path(__file__).parents[1]))  # hatch loads this file by its path

from tools.solver_wheel import unpack_endplay

_DDS_NOTICE = "The DDS library in this directory is by Bo Haglund and Soren Hein, under the following licence.\n"


class SolverBuildHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        package_directory = Path(tempfile.mkdtemp(), "endplay")
        atexit.register(shutil.rmtree, package_directory.parent)
        platform_tag = unpack_endplay(package_directory.parent)
        if platform_tag is None:
            self.app.display_warning(f"Building without the solver: no endplay wheel for {sysconfig.get_platform()}.")
            return
        # endplay's wheel omits the licence of DDS, Apache 2.0. The build requirement `packaging` has that text.
        apache_licence = metadata.distribution("packaging").read_text("licenses/LICENSE.APACHE")
        if apache_licence is None:
            raise FileNotFoundError("The distribution `packaging` has no licenses/LICENSE.APACHE.")
        (package_directory / "_dds/LICENCE").write_text(_DDS_NOTICE + apache_licence, "utf-8")
        # An editable install makes endplay a top-level package, since the tests and benchmarks import it too.
        target = "endplay" if version == "editable" else "cardtable/_vendor/endplay"
        build_data["force_include"][str(package_directory)] = target
        build_data.update(pure_python=False, tag=f"py3-none-{platform_tag}")
