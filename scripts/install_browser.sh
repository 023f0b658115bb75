#!/usr/bin/env bash
# Makes sure that the browser tests have a Chromium, where that needs no password.
set -euo pipefail

for name in ${HEADWATER_TEST_CHROMIUM:+"$HEADWATER_TEST_CHROMIUM"} chromium chromium-browser google-chrome; do
    command -v "$name" > /dev/null && exit 0
done

if [ "$(id -u)" = 0 ] && command -v apt-get > /dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-liberation && exit 0
fi

if [ "${CI:-}" = true ]; then
    echo "There is no Chromium, so the browser tests will fail." >&2
else
    echo "There is no Chromium, so the browser tests will be skipped. Install it, or set HEADWATER_TEST_CHROMIUM." >&2
fi
