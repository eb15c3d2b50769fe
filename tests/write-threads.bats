#!/usr/bin/env bats
# seq-write on inputs of several MB: the thread count changes neither bytes nor errors.

load helpers

ROWS=60000
PAD=................................................

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  seq "$ROWS" | sed "s/.*/k&$PAD\t&/" >rows.tsv
  seq "$ROWS" | sed "s/.*/{\"key\":\"k&$PAD\",\"value\":&}/" >rows.jsonl
  # Each row has three lines, and the second looks like a row of its own.
  { echo key,value && seq "$ROWS" | sed "s/.*/\"k\r\nx,&\n\"\"$PAD\",&\r/"; } >rows.csv
}

@test "every format gives its records in order" {
  local format
  for format in tsv jsonl; do
    wtool seq-write -j 16 --value-type int --codec lz4 -o "$format.seq" "rows.$format"
    wtool cat "$format.seq"
    prints_file rows.tsv
  done
  wtool seq-write -j 16 --value-type int --codec lz4 -o csv.seq rows.csv
  seq "$ROWS" | sed "s/.*/k\r\nx,&\n\"$PAD\t&/" >expected
  wtool cat csv.seq
  prints_file expected
  wtool seq-write -j 16 --format lines --codec lz4 -o lines.seq rows.tsv
  grep -b '' rows.tsv | sed 's/:/\t/' >expected
  wtool cat lines.seq
  prints_file expected
}

@test "the first error far into a file has its line" {
  local threads
  sed -i 's/\([\t:,]\)\(50000\|59999\)\([}\r]\?\)$/\1bad\2\3/' rows.*
  sed -i 's/:bad\(.*\)}/:"bad\1"}/' rows.jsonl
  tr '\n' '\r' <rows.tsv >cr.tsv
  for threads in 1 16; do
    set -- seq-write -j "$threads" --value-type int --compress none -o out.seq
    wtool "$@" rows.tsv
    fails 3 "wtool seq-write: rows.tsv: line 50000: value: 'bad50000' is not a valid int"
    wtool "$@" cr.tsv
    fails 3 '*: line 50000: value: *bad50000*'
    piped rows.jsonl "$@"
    fails 3 '*: line 50000: value: *bad50000*'
    wtool "$@" rows.csv
    fails 3 '*: line 149999: value: *bad50000*'
  done
  holds . cr.tsv rows.csv rows.jsonl rows.tsv
}

@test "a quote inside an unquoted cell does not shift the rows after it" {
  sed -i '1a 5" disk,0' rows.csv
  local threads
  for threads in 1 16; do
    wtool seq-write -j "$threads" --value-type int --compress none rows.csv
    wrote "$(seq 0 "$ROWS")\n" --values
  done
}

@test "SOURCE_DATE_EPOCH gives one file at any thread count and from a pipe" {
  local layout
  export SOURCE_DATE_EPOCH=1
  for layout in none record block; do
    set -- seq-write -D mapred.output.compression.codec=snappy --compress "$layout"
    "$WTOOL" "$@" -j 1 rows.tsv >expected
    wtool "$@" -j 16 rows.tsv
    prints_file expected
    wtool "$@" -j 3 < <(dd if=rows.tsv bs=4093 status=none)
    prints_file expected
  done
}

@test "without SOURCE_DATE_EPOCH the sync bytes are random" {
  unset SOURCE_DATE_EPOCH
  "$WTOOL" seq-write /dev/null >first
  "$WTOOL" seq-write /dev/null >second
  capture cmp -s first second
  status_is 1
}

@test "a line of several MB is one record" {
  { printf 'a\t' && tr -d '\n' <rows.tsv && printf '\nb\tc\n'; } >long.tsv
  wtool seq-write -j 4 --codec snappy -o out.seq long.tsv
  wtool cat out.seq
  prints_file long.tsv
}
