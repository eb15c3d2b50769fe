#!/usr/bin/env bats
# seq-write --append.
# shellcheck disable=SC2153

load helpers

setup_file() {
  make_letters
  mkdir out
}

@test "the old bytes stay, and the new records have their classes and compression" {
  local layout
  printf '7\tg\n' >>letters.txt
  for layout in none record block; do
    cp "$layout.seq" out/file
    given '7\tg\n' seq-write --append -o out/file
    prints ''
    cmp -n "$(stat -c %s "$layout.seq")" "$layout.seq" out/file
    wtool cat out/file
    prints_file letters.txt
    holds out file
  done
}

@test "a missing or empty file is made, and metadata and mode are kept" {
  touch out/empty
  given 'a\t1\n' seq-write --append -o out/empty
  reads_as out/empty 'a\t1\n'
  set -- seq-write --append --meta k=v --value-type int --codec lz4 -o out/file
  given 'a\t1\n' "$@"
  chmod 640 out/file
  given 'b\t2\n' "$@"
  prints ''
  given 'c\t3\n' seq-write --append -o out/file
  reads_as out/file 'a\t1\nb\t2\nc\t3\n'
  header_is out/file '.codec, .metadata' '"lz4" {"k":"v"}'
  [[ $(stat -c %a out/file) == 640 ]]
}

@test "other classes are refused" {
  cp none.seq out/file
  given '7\tg\n' seq-write --append --key-type long -o out/file
  fails 2 'wtool seq-write: out/file: appending cannot change its key class*'
  cmp none.seq out/file
}

@test "joined files and files of old versions stay readable" {
  local file
  for file in "$FIXTURES"/structure/{joined.mixed,joined.none,sync-last.none}.seq \
    "$FIXTURES"/versions/{v1.none,v3.record-zlib,v4.block-zlib,v5.block-gzip}.seq; do
    cat "$file" >out/file
    "$WTOOL" seq-read "$file" >expected
    piped <(head -n 1 expected) seq-write --append -o out/file
    if ((STATUS == 0)); then
      "$WTOOL" seq-read -n 1 "$file" >>expected
    else
      fails 3 'wtool seq-write: out/file: *'
    fi
    wtool seq-read out/file
    prints_file expected
  done
}

@test "a cut, damaged, plain or wholly compressed file is refused and left alone" {
  local file
  head -c -1 none.seq >cut.seq
  overwrite block.seq 194 ffffffff
  overwrite record.seq 139 ffffffff
  gzip -c none.seq >none.seq.gz
  for file in cut.seq block.seq record.seq letters.txt none.seq.gz; do
    cp "$file" out/file
    given '7\tg\n' seq-write --append -o out/file
    fails 3 'wtool seq-write: out/file: *'
    cmp "$file" out/file
    holds out file
  done
}

@test "a bad row or SIGTERM changes nothing" {
  seq 400000 | sed 's/$/\tvalue/' >rows
  given 'bad\n' seq-write --append -o out/file
  status_is 3
  holds out
  cp none.seq out/file
  piped <(cat rows && echo bad) seq-write --append -o out/file
  fails 3 '*: line 400001: *'
  terminated out rows seq-write --append -o out/file
  status_is 143
  cmp none.seq out/file
  holds out file
}

@test "a .crc file is checked, and kept up to date" {
  cp none.seq out/file
  crc_of out/file >out/.file.crc
  given '7\tg\n' seq-write --append -o out/file
  prints ''
  cmp out/.file.crc <(crc_of out/file)
  overwrite out/file 98 7a
  given '8\th\n' seq-write --append -o out/file
  fails 3 'wtool seq-write: out/file: *crc*'
}

@test "concurrent runs lose no record, also when the file is new" {
  local number processes=()
  for number in {1..9}; do
    timeout 120 "$WTOOL" seq-write -q --append -o out/file <<<"$number"$'\tx' 3>&- &
    processes+=($!)
  done
  for number in "${processes[@]}"; do
    wait "$number"
  done
  [[ $("$WTOOL" cat --keys out/file | sort) == "$(seq 9)" ]]
  holds out file
}

@test "--append needs one named file" {
  wtool seq-write --append /dev/null
  fails 2 '*--append *'
  wtool seq-write --append --split-size 1M -o out/file /dev/null
  fails 2 '*--append*'
}
