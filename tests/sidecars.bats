#!/usr/bin/env bats
# Reading files that have a .crc file beside them.

load helpers

# 256 lines of 8 bytes: four chunks of 64 lines.
setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  seq 1000001 1000256 >data
  crc_of data >.data.crc
}

@test "a file that agrees with its sidecar is read in silence" {
  wtool cat data
  prints_file data
  wtool info --json data
  json_is .crc_file true
}

@test "only the chunks before a changed byte are printed" {
  overwrite data 1100 78
  wtool cat data
  fails 3 'wtool cat: data: offset 1024: checksum mismatch*--ignore-crc*' "$(seq 1000001 1000128)\n"
  wtool cat --ignore-crc data
  prints_file data
}

@test "--tail and --range check what they read" {
  overwrite data 2041 39
  wtool cat --tail 1 data
  status_is 3
  message_is 'wtool cat: data: offset 1536: checksum mismatch*'
  wtool cat --range 2030: data
  fails 3 'wtool cat: data: offset 1536: checksum mismatch*'
}

@test "a cut at a multiple of 512 is noticed" {
  truncate -s 512 data
  wtool cat data
  fails 3 'wtool cat: data: offset 512: truncated*' "$(seq 1000001 1000064)\n"
}

@test "a file that was emptied is noticed" {
  : >data
  wtool cat data
  fails 3 'wtool cat: data: offset 0: truncated*'
}

@test "a file that has grown is noticed" {
  echo more >>data
  wtool cat data
  fails 3 'wtool cat: data: offset 2048: *--ignore-crc*' "$(seq 1000001 1000256)\n"
}

@test "a sidecar that is empty or has another magic is not used" {
  : >.data.crc
  wtool cat data
  stdout_is_file data
  status_is 0
  echo 'something else' >.data.crc
  wtool cat data
  stdout_is_file data
  status_is 0
}

@test "a sidecar with a chunk size of 0 is an error" {
  overwrite .data.crc 4 00000000
  wtool cat data
  fails 3 'wtool cat: *data*chunk size 0*--ignore-crc*'
}

@test "the sidecar of a compressed file covers the stored bytes" {
  gzip <data >data.gz
  crc_of data.gz >.data.gz.crc
  wtool cat data.gz
  prints_file data
  overwrite data.gz 4 01020304 # the time stamp, which gzip does not check
  wtool cat data.gz
  fails 3 'wtool cat: data.gz: offset 0: checksum mismatch*.crc*'
}

@test "the records that end before a bad chunk are printed" {
  # A header of 85 bytes and 30 records of 14 fit in the first chunk.
  local records
  mapfile -t records < <(yes 00000001:0161 | head -n 60)
  seq_file IntWritable Text "${records[@]}" >part
  crc_of part >.part.crc
  overwrite part 924 62
  wtool cat --values part
  fails 3 'wtool cat: part: offset 512: checksum mismatch*' "$(yes a | head -n 30)\n"
}
