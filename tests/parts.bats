#!/usr/bin/env bats
# What the writing commands leave behind: files, directories of parts, and nothing after a failure.

load helpers

setup_file() {
  make_letters
  mkdir out
  seq 20000 | sed 's/.*/&\t&/' >rows
  "$WTOOL" seq-write --codec lz4 -o rows.seq rows
}

# split_into SIZE: out/job has several parts, none larger, that hold the rows.
split_into() {
  prints ''
  [[ -f out/job/_SUCCESS && ! -s out/job/_SUCCESS && -f out/job/part-00001 ]]
  [[ -z $(find out/job -type f -size "+$1c") ]]
  wtool cat out/job
  prints_file rows
  holds out job
}

@test "SequenceFile parts are at most --split-size" {
  local layout
  for layout in none record block; do
    set -- -D mapred.output.compression.codec=snappy --compress "$layout" --split-size 64K
    wtool seq-write "$@" --force -o out/job/ rows
    split_into 65536
    wtool seq-convert "$@" --force -o out/job rows.seq
    split_into 65536
  done
}

@test "a record larger than --split-size has a part to itself" {
  wtool seq-convert --split-size 1 -n 2 -o out/job none.seq
  holds out/job _SUCCESS part-00000 part-00001
  reads_as out/job/part-00001 '2\tb\n'
}

@test "no records make one part with a header" {
  wtool seq-write --split-size 1M -o out/job /dev/null
  holds out/job _SUCCESS part-00000
  header_is out/job/part-00000 .key_type '"text"'
}

@test "--crc gives each part its checksums" {
  wtool seq-convert --partitions 2 --crc -o out/job none.seq
  holds out/job ._SUCCESS.crc .part-00000.crc .part-00001.crc _SUCCESS part-00000 part-00001
  cmp out/job/.part-00001.crc <(crc_of out/job/part-00001)
}

@test "--force replaces a job's directory whole, even by its own records" {
  wtool seq-convert --partitions 3 --crc -o out/job none.seq
  wtool seq-convert --partitions 1 -o out/job none.seq
  fails 2 '*--force*'
  wtool seq-convert --split-size 1M --force -o out/job out/job
  prints ''
  holds out job
  holds out/job _SUCCESS part-00000
  reads_as out/job '3\n6\n1\n4\n2\n5\n' --keys
}

@test "--force spares a directory that holds anything else" {
  local name
  for name in notes .hidden part-00000/ part-list.txt; do
    mkdir out/job
    if [[ $name == */ ]]; then mkdir "out/job/$name"; else touch "out/job/$name"; fi
    wtool seq-convert --split-size 1M --force -o out/job none.seq
    fails 2 'wtool seq-convert: out/job*'
    holds out/job "${name%/}"
    holds out job
    rm -r out/job
  done
}

@test "a file is replaced only with --force, and its .crc goes" {
  local command
  for command in 'seq-write letters.txt' 'seq-convert none.seq' 'seq-pack rows' 'compress -q rows' \
    'seq-unpack --tar none.seq'; do
    echo old | tee out/file >out/.file.crc
    # shellcheck disable=SC2086
    set -- $command -o out/file
    wtool "$@"
    fails 2 '*out/file: *--force*'
    [[ $(<out/file) == old ]]
    wtool "$@" --force
    prints ''
    holds out file
  done
}

@test "an error leaves no parts, and the old ones stay" {
  echo bad >>rows
  wtool seq-write --split-size 16K -o out/job rows
  status_is 3
  holds out
  wtool seq-write --split-size 1M -o out/job letters.txt
  wtool seq-write --split-size 16K --force -o out/job rows
  status_is 3
  holds out job
  wtool cat out/job
  prints_file letters.txt
}

@test "SIGTERM leaves nothing" {
  local command
  seq 400000 | sed 's/.*/&\t&/' >many
  for command in 'seq-write --codec lz4' 'seq-write --codec lz4 --crc --split-size 256K' \
    'compress -q --codec lzop --index' 'compress --codec lz4 --split-size 256K'; do
    # shellcheck disable=SC2086
    terminated out many $command -o out/path
    status_is 143
    holds out
  done
}

@test "a write that fails is status 4, and leaves nothing" {
  local command
  for command in 'seq-write --codec none rows' 'seq-convert --codec none --partitions 2 rows.seq' \
    'seq-pack --codec none rows' 'compress -q --codec lz4 rows' 'seq-unpack --tar -n 999 rows.seq'; do
    capture bash -c "ulimit -f 16; \"\$WTOOL\" $command -o out/path"
    fails 4 'wtool *: out/path*File too large'
    holds out
  done
}
