"""The routes of /openapi.json, with schemathesis against a server on loopback."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.server import running_server

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"

# That server has no address for RANDOM.ORG, so requests that choose it go nowhere.
with running_server() as (_, address), tempfile.TemporaryDirectory() as folder:
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{address}openapi.json", "--checks", CHECKS]
    options = ["--max-examples", str(3 * int(sys.argv[1])), "--request-timeout", "90", "--suppress-health-check", "all"]
    status = subprocess.run([*command, *options], cwd=folder).returncode
sys.exit(status)
