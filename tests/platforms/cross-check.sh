#!/usr/bin/env bash
# Checks that the host compiles for macOS and Windows. Nothing is linked or run.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/common.sh

for triple in aarch64-apple-darwin x86_64-pc-windows-gnu; do
    cross "$triple" cargo check --locked -p joust
done
