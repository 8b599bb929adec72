#!/usr/bin/env bash
# Cross-compiles the library, and checks that its NEON kernels give this machine's reference answers.
# Usage: neon.sh COMPILER EMULATOR NATIVE_PRINT_CHECKSUMS [COMPILER FLAGS...]
set -euo pipefail
compiler=$1 emulator=$2 native=$3
shift 3
here=$(dirname "$0")
src=$here/../../src
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

compile=("$compiler" -std=gnu11 -O2 -fopenmp -D_GNU_SOURCE -I "$src" "$@")
kernels=$src/backends/cpu/kernels/table.c
"${compile[@]}" -c "$kernels" -o "$work/neon.o" -DPC_KERNELS=pc_kernels_neon
"${compile[@]}" -c "$kernels" -o "$work/portable.o" -DPC_KERNELS=pc_kernels_portable -DPC_PORTABLE
"${compile[@]}" -o "$work/arm" "$work"/*.o "$here"/{print_checksums,hostile,one_rank}.c \
    "$src"/base/{context,error,memory}.c \
    "$src"/{table,definitions,backends,backends/{cpu,reference},kmeans}/*.c -lm

sysroot=$(dirname "$("$compiler" -print-file-name=libc.so.6)")/..
"$native" reference portable >"$work/expected"
test -s "$work/expected"
QEMU_LD_PREFIX=$sysroot "$emulator" "$work/arm" cpu neon | diff "$work/expected" -
echo "$(wc -l <"$work/expected") checksums agree"
