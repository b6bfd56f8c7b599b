"""Runs a command in a network of its own, which has an address that browsers do not trust.

Loopback hides faults, since browsers count it as secure. Where no namespace can be made, the
command runs as it is, on loopback.
"""

import os
import shutil
import subprocess
import sys

_VARIABLE = "MYCELIUM_TEST_ADDRESS"
_ADDRESS = "192.168.77.1"
_UNSHARE = ["unshare", "--net", "--map-root-user"]
_SET_UP = f"""ip link set lo up && ip link add home type veth peer name phone &&
    ip address add {_ADDRESS}/24 dev home && ip link set home up && ip link set phone up &&
    exec "$@" """


def own_address() -> str:
    return os.environ.get(_VARIABLE, "127.0.0.1")


def main() -> int:
    command, inside = sys.argv[1:], [*_UNSHARE, "sh", "-c", _SET_UP, "sh"]
    if not shutil.which("unshare") or subprocess.run([*inside, "true"], check=False).returncode:
        return subprocess.run(command, check=False).returncode
    environment = os.environ | {_VARIABLE: _ADDRESS}
    return subprocess.run([*inside, *command], env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
