#!/usr/bin/env bats
# Compares `wtool cat` with real Hadoop, on the files that `tests/oracle/run fixtures DIR` wrote.

setup() {
  : "${WTOOL:?must name the binary; make check sets it}"
  : "${FIXTURES:?must name the directory of fixtures; make check sets it}"
  shopt -s nullglob
  compared=0
  differing=0
}

cat_file() {
  "$WTOOL" cat "$@"
}

# An odd piece size puts the ends of reads in the middle of lengths and markers.
cat_pipe() {
  dd if="${*: -1}" bs=4099 status=none | "$WTOOL" cat "${@:1:$#-1}"
}

# compare EXPECTED COMMAND...: notes a failure and goes on, so that one run names every file.
compare() {
  local expected=$1 actual=$BATS_TEST_TMPDIR/stdout messages=$BATS_TEST_TMPDIR/stderr exit_status=0
  shift
  compared=$((compared + 1))
  "$@" >"$actual" 2>"$messages" || exit_status=$?
  if ((exit_status != 0)) || ! cmp "$actual" "$expected"; then
    echo "FAILED (exit $exit_status): $*"
    head -n 20 "$messages"
    differing=$((differing + 1))
  fi
}

all_matched() {
  echo "$differing of $compared comparisons failed"
  ((compared > 0 && differing == 0))
}

# check_family FAMILY COMMAND...: runs COMMAND on each input that has a NAME.expected beside it.
check_family() {
  local family=$1 expected input arguments
  shift
  for expected in "$FIXTURES/$family"/*.expected; do
    input=${expected%.expected}
    arguments=()
    if [[ -e $input.args ]]; then
      mapfile -t arguments <"$input.args"
    fi
    compare "$expected" "$@" "${arguments[@]}" "$input"
  done
  all_matched
}

# check_ranges EXTENSION: NAME.ranges/START-END holds what Hadoop reads in that split of NAME.
check_ranges() {
  local expected range
  for expected in "$FIXTURES"/splits/*."$1".ranges/*; do
    range=${expected##*/}
    compare "$expected" cat_file --range "${range/-/:}" "${expected%.ranges/*}"
  done
  all_matched
}

@test "scalars and strings, in every layout and codec" {
  check_family scalars cat_file
}

@test "every scalar key with every scalar value" {
  check_family pairs cat_file
}

@test "floats have the digits of JDK 19 and later" {
  check_family floats cat_file
}

@test "maps, objects, tuples and typed bytes, in every layout and codec" {
  check_family containers cat_file
}

@test "custom classes are read by their layout" {
  check_family custom cat_file
}

@test "custom classes without a layout print as hex" {
  check_family unknown cat_file
}

@test "codecs under aircompressor's class names" {
  check_family aircompressor cat_file
}

@test "metadata, markers, appends, joined parts and sidecars" {
  check_family structure cat_file
}

@test "metadata, markers, appends and joined parts through a pipe" {
  check_family structure cat_pipe
}

@test "versions 1 to 5 and class aliases" {
  check_family versions cat_file
}

@test "large files" {
  check_family large cat_file
}

@test "large files on one thread" {
  check_family large cat_file -j 1
}

@test "large files on 16 threads" {
  check_family large cat_file -j 16
}

@test "large files through a pipe" {
  check_family large cat_pipe
}

@test "standalone files on one thread" {
  check_family standalone cat_file -j 1
}

@test "standalone files on 16 threads" {
  check_family standalone cat_file -j 16
}

@test "MapFiles and job directories on one thread" {
  check_family directories cat_file -j 1
}

@test "MapFiles and job directories on 16 threads" {
  check_family directories cat_file -j 16
}

@test "--range gives the records of Hadoop's split" {
  check_ranges seq
}

@test "--range gives the lines of Hadoop's split" {
  check_ranges txt
}
