#!/usr/bin/env bash
# Gradescope runs this once, as root and with the network, to build the autograder's image.
set -euo pipefail
source=/autograder/source
umask 022

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install --yes --no-install-recommends build-essential ca-certificates curl openjdk-17-jdk-headless \
    python3 python3-numpy python3-venv

# Compilers run as nobody, who cannot enter root's home folder.
export RUSTUP_HOME=/opt/joust/rustup CARGO_HOME=/opt/joust/cargo
curl --proto '=https' --tlsv1.2 --silent --show-error --fail https://sh.rustup.rs |
    sh -s -- -y --no-modify-path --profile minimal --default-toolchain @RUST@
chmod +x "$source/joust"

python3 -m venv --system-site-packages /opt/joust/python
if [[ -e $source/packages.txt ]]; then
    /opt/joust/python/bin/pip install --quiet --no-cache-dir --requirement "$source/packages.txt"
fi

cat >/opt/joust/environment <<END
export RUSTUP_HOME=$RUSTUP_HOME CARGO_HOME=$CARGO_HOME JOUST_CACHE=/opt/joust/cache
export JAVA_HOME=/usr/lib/jvm/java-17-openjdk-amd64 PATH=$CARGO_HOME/bin:/usr/bin:/bin
export JOUST_PYTHON=/opt/joust/python/bin/python
END
# shellcheck source=/dev/null
source /opt/joust/environment

# Building a starter in each language fetches and compiles all that submissions share. If one cannot
# play, the upload fails now, and no student's submission does later.
if [[ -e $source/crates.toml ]]; then
    export JOUST_CRATES=$source/crates.toml
fi
starters=$(mktemp --directory)
for language in c cpp java python rust; do
    "$source/joust" new @GAME@ "$starters/in_$language" --lang "$language" >/dev/null
    if ! "$source/joust" autograde "$source" "$starters/in_$language" "$starters/result" --rehearse; then
        cat "$starters/result"
        exit 1
    fi
    echo "An entry in $language can be graded."
done
rm -rf "$starters"

# The cache now holds the staff's entries as they were built, which no compiler may read.
chmod go= "$JOUST_CACHE"/*/entries
