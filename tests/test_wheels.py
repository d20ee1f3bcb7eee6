import re
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
WORKFLOW = ROOT / ".github" / "workflows" / "wheels.yml"


@pytest.mark.skipif(not WORKFLOW.exists(), reason="an sdist has no workflows")
@pytest.mark.parametrize("platform", ["linux", "macos", "windows"])
def test_the_workflow_builds_for_every_supported_python(platform):
    installed = pytest.importorskip("cibuildwheel").__version__
    asked = Requirement(re.search(r'"(cibuildwheel.*)"', WORKFLOW.read_text("utf-8"))[1])
    assert installed in asked.specifier, "the workflow would install another release"
    options = ["--print-build-identifiers", "--platform", platform]
    builds = subprocess.check_output([sys.executable, "-m", "cibuildwheel", *options], cwd=ROOT)
    assert {f"cp3{minor}" for minor in range(11, 16)} <= set(re.findall(r"cp\d+", builds.decode()))
