#!/usr/bin/env bash
# Runs the tests that `cargo test` leaves out for their length. The arguments go to Cargo.
set -euo pipefail
cd "$(dirname "$0")/.."

# Together, these packages give every crate the features that `cargo test` built it with.
cargo test -p joust-strategies -p joust-strength -p joust-tests --lib --test slow --test strength "$@"
