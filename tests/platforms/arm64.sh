#!/usr/bin/env bash
# Usage: [JOUST_PROFILE=release] tests/platforms/arm64.sh
#
# Builds the wheel for arm64 Linux, and has pip install it under QEMU. It plays the games in cases.txt
# there and on this x86-64 machine, and fails unless each gets the expected verdict, with the same
# call, turn and scores on both.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/common.sh

triple=aarch64-unknown-linux-gnu
debian=$cache/arm64-debian
runs=$cache/arm64-runs

# Unpacks Debian's kernel, BusyBox and Python. Apt gets lists of its own, so the machine's stay as they are.
fetch_debian() (
    mkdir -p "$debian"/{lists,archives}/partial
    cd "$debian"
    apt=(-o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::Lists="$debian/lists"
        -o Dir::State::Status=/dev/null -o Dir::Cache="$debian")
    apt-get "${apt[@]}" -qq update
    kernel=$(apt-cache "${apt[@]}" depends linux-image-cloud-arm64 | sed -n 's/.*Depends: \(linux-image-.*\)/\1/p')
    apt-get "${apt[@]}" -qq download "$kernel"
    dpkg-deb --extract ./*.deb files
    cp files/boot/vmlinuz-* kernel
    apt-get "${apt[@]}" -o Debug::NoLocking=1 -qq install --download-only --no-install-recommends \
        busybox-static libstdc++6 python3 python3-pip-whl
    for package in archives/*.deb; do dpkg-deb --extract "$package" root; done
    rm -r archives files lists ./*.deb
)

# compile PREFIX FORM TEXT OUTPUT: a C or C++ case, with the compilers whose names start with PREFIX.
compile() {
    local prefix=$1 form=$2 text=$3 flags=(-shared -fPIC -w -o "$4") header compiler
    case $form in
    c)
        for header in time.h sys/{mman,random,socket,syscall}.h; do flags+=(-include "$header"); done
        "${prefix}gcc" "${flags[@]}" "-DTURN=$text" tests/c/entry.c
        ;;
    c++)
        echo "extern \"C\" int elsewhere() { $text }" |
            "${prefix}g++" "${flags[@]}" '-DTURN=return elsewhere();' -xc tests/c/entry.c -xc++ -
        ;;
    file)
        if [[ $text == *.cpp ]]; then compiler=g++; else compiler=gcc; fi
        "$prefix$compiler" "${flags[@]}" "tests/c/$text" -lm
        ;;
    esac
}

# fill FOLDER BUILT PREFIX: all that play-cases.sh needs but `joust`, for one processor.
fill() {
    local folder=$1 built=$2 prefix=$3 file game number form rest marker=JOUST-SCRIPT:
    mkdir -p "$folder"
    cp tests/platforms/play-cases.sh "$runs/cases" "$folder/"
    for file in "$built"/lib{mineopoly,musketeers,rogue}_*.so; do
        "${prefix}strip" --strip-debug -o "$folder/${file##*/}" "$file"
    done
    for game in mineopoly musketeers; do
        number=$(grep -aboF "$marker?" "$folder/librogue_$game.so" | sed -n '1s/:.*//p')
        echo $((number + ${#marker})) >"$folder/$game.offset"
    done
    while read -r number _ form rest; do
        compile "$prefix" "$form" "$rest" "$folder/case$number.so"
    done <"$runs/cases"
}

# Boots a system that holds $runs/arm64, installs the wheel, plays the cases and turns itself off.
boot() {
    local root=$runs/arm64
    cp -a "$debian/root/." "$root"
    mkdir -p "$root"/{dev,proc,root,tmp}
    cat >"$root/init" <<'INIT'
#!/bin/busybox sh
/bin/busybox --install -s /bin
mount -t proc proc /proc
mount -t devtmpfs dev /dev
export HOME=/root PATH=/usr/bin:/bin
uname -srm
PYTHONPATH=$(echo /usr/share/python-wheels/pip-*.whl) python3 -m pip install --no-index --find-links /joust-files --target /pip joust-host 2>&1 | cat
cp /pip/bin/joust /work/
/work/play-cases.sh 2>&1 | cat
poweroff -f
INIT
    chmod +x "$root/init"
    (cd "$root" && find . | cpio --quiet --create --format=newc --owner=0:0) >"$runs/initrd"
    timeout --foreground 30m qemu-system-aarch64 -M virt -cpu cortex-a72 -smp 2 -m 2G -nic none \
        -display none -monitor none -serial "file:$runs/arm64.log" -no-reboot \
        -kernel "$debian/kernel" -initrd "$runs/initrd" -append "console=ttyAMA0 quiet panic=-1"
}

# verdict LOG NUMBER: what must not depend on the processor. It is empty if no game was played.
verdict() {
    sed -n "s/^case $2 //p" "$1" |
        jq -r '[.fault.kind // "none", .fault.call, .fault.turn, .turns, .scores[]] | join(" ")'
}

compare() {
    local number expected form rest here there wrong=0 log
    while read -r number expected form rest; do
        here=$(verdict "$runs/x86-64.log" "$number")
        there=$(verdict "$runs/arm64.log" "$number")
        [[ $here == "$expected "* && $there == "$here" ]] && continue
        printf '%s\n' "cases.txt:$number: $expected $form $rest" "  x86-64: $here" "  arm64:  $there" >&2
        wrong=$((wrong + 1))
    done <"$runs/cases"
    ((wrong == 0)) || fail "$wrong cases went wrong: see the logs in $runs"
    for log in "$runs"/{x86-64,arm64}.log; do
        grep -q '^nothing was touched' "$log" || fail "an entry reached its target: see $log"
    done
    echo "All $(wc -l <"$runs/cases") cases get the same verdicts on arm64 as on x86-64."
}

[[ $(uname -sm) == "Linux x86_64" ]] || fail "this needs x86-64 Linux"
need apt-get cpio jq python3 qemu-system-aarch64 {,aarch64-linux-gnu-}{gcc,g++,strip}
once "$debian" fetch_debian
build_workspace
cross "$triple" cargo build --locked --workspace --exclude joust-tests --profile "$profile"

rm -rf "$runs"
mkdir "$runs"
grep -nvE '^(#|$)' tests/platforms/cases.txt | sed 's/:/ /' >"$runs/cases"
fill "$runs/x86-64" "$target/$profile_folder" ""
cp "$target/$profile_folder/joust" "$runs/x86-64/"
package "$runs/arm64/joust-files" "$triple"
fill "$runs/arm64/work" "$cache/cross/$triple/$profile_folder" aarch64-linux-gnu-

echo "Playing on x86-64"
"$runs/x86-64/play-cases.sh" >"$runs/x86-64.log" 2>&1 || fail "see $runs/x86-64.log"
echo "Playing on arm64"
boot
grep -q '^Successfully installed joust' "$runs/arm64.log" || fail "pip did not install the wheel: see $runs/arm64.log"
compare
