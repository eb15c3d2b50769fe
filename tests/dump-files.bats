#!/usr/bin/env bats
# dump FILE: the annotated view.

load helpers

setup_file() {
  make_letters
}

# rows_are ROW...: stdout, with | between its columns.
rows_are() {
  sed -i 's/   */|/g' "$OUT"
  prints_lines "$@"
}

# shows_all FILE: the second column of stdout is exactly its bytes.
shows_all() {
  unhex "$(grep ^0 "$OUT" | cut -c 11-58)" | cmp - "$1"
}

@test "the header and its metadata are labelled" {
  seq_header none x.K x.V "00000001 $(text a) $(text b)" >in.seq
  wtool dump -q in.seq
  sed -i '/metadata [^e]/s/metadata .* \(".*"\)$/\1/; /metadata.*length/d' "$OUT"
  rows_are '00000000|53 45 51|magic "SEQ"' '00000003|06|version: byte 6' \
    '00000004|03|key class: text length 3' '00000005|78 2e 4b|key class: text "x.K"' \
    '00000008|03|value class: text length 3' '00000009|78 2e 56|value class: text "x.V"' \
    '0000000c|00|compressed: boolean false' '0000000d|00|in blocks: boolean false' \
    '0000000e|00 00 00 01|metadata entries: int 1' '00000013|61|"a"' '00000015|62|"b"' \
    '00000016|00 11 22 33 44 55 66 77 88 99 aa bb cc dd ee ff|sync bytes'
}

@test "--range shows the rows of a record and a marker" {
  wtool dump --range 99:133 none.seq
  rows_are '00000063|00 00 00 06|record 2: length 6' '00000067|00 00 00 04|key length 4' \
    '0000006b|00 00 00 02|key: int 2' '0000006f|01|value: text length 1' \
    '00000070|62|value: text "b"' \
    '00000071|ff ff ff ff 00 11 22 33 44 55 66 77 88 99 aa bb|sync marker' '00000081|cc dd ee ff'
}

@test "a block has four sections" {
  wtool dump -n 1 --range 147: block.seq
  cut -c 60- "$OUT" | grep . >labels
  capture cat labels
  prints_lines 'block 1: 2 records' 'key lengths: length 12' 'key lengths: 12 bytes of snappy' \
    'keys: length 18' 'keys: 18 bytes of snappy' 'value lengths: length 12' \
    'value lengths: 12 bytes of snappy' 'values: length 14' 'values: 14 bytes of snappy'
}

@test "every byte is shown once, also from a pipe, joined or compressed" {
  local file
  cat none.seq block.seq >joined.seq
  for file in {none,record,block,joined}.seq "$FIXTURES"/versions/v[14].none.seq \
    "$FIXTURES"/containers/{mapwritable,object,tuple,typedbytes}.none.seq; do
    wtool dump --full "$file"
    status_is 0
    shows_all "$file"
  done
  piped <(gzip <block.seq) dump
  shows_all block.seq
}

@test "--limit counts records, and a long field needs --full" {
  wtool dump --limit 3 none.seq
  shows_all <(head -c 147 none.seq)
  values_file Text "$(text "$(printf 'z%.0s' {1..100})")" >long.seq
  wtool dump long.seq
  [[ $(cut -c 10-58 "$OUT" | grep -o ' 7a' | wc -l) == 64 ]]
  wtool dump --full long.seq
  shows_all long.seq
}

@test "--value-type labels the fields of a class of one's own" {
  values_file x.Point 0102 >in.seq
  wtool dump --value-type x:byte,y:byte in.seq
  grep -q ' value.*y: byte 2$' "$OUT"
}

@test "any other file is hex and ASCII" {
  given 'hello world, this\0\xff\n' dump
  rows_are '00000000|68 65 6c 6c 6f 20 77 6f 72 6c 64 2c 20 74 68 69|hello world, thi' \
    '00000010|73 00 ff 0a|s...'
  wtool dump -n 1 letters.txt
  shows_all <(head -c 16 letters.txt)
}

@test "the dump goes on at the marker after damage" {
  overwrite none.seq 99 7f
  wtool dump none.seq
  status_is 3
  grep -q '^00000063 .* DAMAGE' "$OUT"
  grep -q '^000000d0  66 .* value: text "f"$' "$OUT"
  shows_all none.seq
}

@test "a cut anywhere shows the bytes that are there" {
  local size
  for size in 4 20 70 120 130 148 170 205; do
    head -c "$size" block.seq >cut.seq
    wtool dump --full cut.seq
    status_is 3
    grep -q DAMAGE "$OUT"
    shows_all cut.seq
  done
}

@test "a value or a block that cannot be decoded is damage" {
  overwrite none.seq 97 05
  overwrite block.seq 202 7f
  local file
  for file in none.seq block.seq; do
    wtool dump "$file"
    status_is 3
    grep -q DAMAGE "$OUT"
  done
}
