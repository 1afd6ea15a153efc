#!/bin/sh
# On Debian or Ubuntu, names those of the given packages that are missing, and installs them.
command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || exit 0

missing=""
for package in "$@"; do
    # Newer releases add t64 to some libraries' names.
    dpkg-query -W -f '${db:Status-Status}\n' "$package" "${package}t64" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "These system packages are missing, and will be installed:$missing"
[ "$(id -u)" = 0 ] && as_root="" || as_root="sudo"
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing ||
    echo "That failed. If the window does not open, run as root: apt-get install$missing" >&2
