#!/usr/bin/env bats
# A wtool built with LZO=0 refuses LZO by name and reads everything else.
# shellcheck disable=SC2153

load ../helpers

@test "SequenceFiles compressed with LZO are refused" {
  local file
  for file in "$FIXTURES"/scalars/boolean.{record,block}-lzo.seq; do
    wtool cat "$file"
    fails 3 'wtool cat: *-lzo.seq: *built without LZO*'
  done
}

@test "lzo and lzop files are refused, by name or from a pipe" {
  local file
  for file in "$FIXTURES"/standalone/one-write.{lzo.lzo_deflate,lzop.lzo}; do
    wtool cat "$file"
    fails 3 'wtool cat: *one-write.lzo*: *built without LZO*'
    piped "$file" cat --input-codec lzo
    fails 3 'wtool cat: standard input: *built without LZO*'
  done
}

@test "info still shows the header of an LZO SequenceFile" {
  wtool info --json "$FIXTURES/scalars/boolean.block-lzo.seq"
  status_is 0
  json_is .codec '"lzo"'
}

@test "the other codecs work" {
  local file
  for file in "$FIXTURES"/scalars/boolean.{record,block}-{zlib,gzip,bzip2,snappy,lz4,zstd}.seq \
    "$FIXTURES"/standalone/two-streams.*.{deflate,gz,bz2,snappy,lz4,zst}; do
    wtool cat "$file"
    prints_file "$file.expected"
  done
}

@test "the inputs after an LZO file are still read" {
  wtool cat "$FIXTURES/standalone/one-write.lzop.lzo" - <<<after
  fails 3 '*built without LZO*' 'after\n'
}

@test "LZO is not written, and no file is left" {
  local command
  for command in 'seq-write --codec lzo' 'compress --codec lzo' 'compress --codec lzop'; do
    # shellcheck disable=SC2086
    given 'a\tb\n' $command -o out
    [[ $STATUS == [23] ]]
    message_is '*built without LZO*'
    holds .
  done
}

@test "codecs measures the other codecs" {
  given 'a sample' codecs --json -
  status_is 0
  json_is 'select(.ratio) | .codec' '"zlib" "gzip" "bzip2" "snappy" "lz4" "zstd"'
}
