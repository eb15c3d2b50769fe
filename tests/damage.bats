#!/usr/bin/env bats
# Damaged and unsupported input: the good records, then one message and the status.

load helpers

setup_file() {
  make_letters
}

# cuts FILE: each input line is a length, the records that it leaves, and the error's offset or -.
cuts() {
  local length records offset
  while read -r length records offset; do
    head -c "$length" "$1" >cut.seq
    wtool cat cut.seq </dev/null
    stdout_is_file <(head -n "$records" letters.txt)
    if [[ $offset == - ]]; then
      succeeds
    else
      status_is 3
      message_is "wtool cat: cut.seq: offset $offset: truncated: *"
    fi
  done
}

@test "cuts in an uncompressed file" {
  cuts none.seq <<'END'
0 0 -
3 0 0
40 0 0
84 0 0
85 0 -
86 0 85
98 0 85
99 1 -
117 2 113
132 2 113
133 2 -
208 5 195
END
}

@test "cuts in a record-compressed file" {
  cuts record.seq <<'END'
100 0 0
127 0 -
139 0 127
175 2 -
176 2 175
310 5 287
END
}

@test "cuts in a block-compressed file" {
  cuts block.seq <<'END'
127 0 -
130 0 127
207 0 127
208 2 -
229 2 208
242 2 208
261 2 208
369 4 289
END
}

@test "a cut is reported from a pipe, and by --keys, --count and --tail" {
  head -c 369 block.seq >cut.seq
  piped cut.seq cat --keys
  fails 3 'wtool cat: standard input: offset 289: truncated: *' '1\n2\n3\n4\n'
  wtool cat --count cut.seq
  fails 3 'wtool cat: cut.seq: offset 289: truncated: *' '4\n'
  wtool cat --tail 1 cut.seq
  fails 3 'wtool cat: cut.seq: offset 289: truncated: *' '4\td\n'
}

@test "the message follows the good records when both go to one place" {
  head -c 100 none.seq >cut.seq
  # shellcheck disable=SC2016
  capture bash -c '"$WTOOL" cat cut.seq none.seq 2>&1 | cut -d : -f 1'
  prints "1\ta\nwtool cat\n$(<letters.txt)\n"
}

@test "a marker with the wrong sync bytes" {
  overwrite none.seq 120 ff
  wtool cat --keys none.seq
  fails 3 'wtool cat: none.seq: offset 113: *' '1\n2\n'
  overwrite block.seq 300 00
  wtool cat --keys block.seq
  fails 3 'wtool cat: block.seq: offset 289: *' '1\n2\n3\n4\n'
}

@test "impossible sizes in a record" {
  local sizes
  for sizes in '7fffffff 00000004' '80000000 00000004' '00000006 00000007' '00000006 ffffffff'; do
    overwrite none.seq 99 "$sizes"
    wtool cat none.seq
    fails 3 'wtool cat: none.seq: offset 99: *' '1\ta\n'
  done
}

@test "a block whose count disagrees with its sizes" {
  overwrite block.seq 228 03
  wtool cat block.seq
  fails 3 'wtool cat: block.seq: offset 208: *' '1\ta\n2\tb\n'
}

@test "a bad value prints no part of its record" {
  overwrite none.seq 111 05
  wtool seq-read none.seq
  fails 3 'wtool seq-read: none.seq: offset 99: *claims 5 bytes*' '{"key":1,"value":"a"}\n'
}

@test "a later version and an unknown codec are named" {
  overwrite none.seq 3 07
  wtool cat none.seq
  fails 3 'wtool cat: none.seq: *version 7*'
  overwrite block.seq 96 "$(hex Brotli)"
  wtool cat block.seq
  fails 3 'wtool cat: block.seq: *unknown codec class org.apache.hadoop.io.compress.BrotliCodec*'
}

@test "RCFile, ORC, Parquet and Avro are refused by name" {
  local name start
  while read -r name start; do
    unhex "$start" >table
    wtool cat table </dev/null
    fails 3 "wtool cat: table: this is a* $name*, which wtool does not read*"
    piped table info
    fails 3 "wtool info: standard input: this is a* $name*"
  done <<'END'
RCFile 52434601 00 00000001 1c
ORC 4f5243 0a0b0a03000000
ORC 4f5243 110000 0a061204
Parquet 50415231 1504 1510 1514
Avro 4f626a01 04 16 6176726f2e736368656d61
lz4-java 4c5a34426c6f636b 16 03000000 03000000
END
}

@test "an RCFile with a SequenceFile's magic, and a compressed Avro file, are refused" {
  local class=org.apache.hadoop.hive.ql.io.RCFile
  seq_header none "$class\$KeyBuffer" "$class\$ValueBuffer" >table
  wtool seq-read table
  fails 3 'wtool seq-read: table: *this is an RCFile*'
  unhex 4f626a01 0416 | gzip >table.gz
  wtool cat table.gz
  fails 3 'wtool cat: table.gz: *this is an Avro file*'
}

@test "the other inputs are still read, and the highest status wins" {
  head -c 100 none.seq >cut.seq
  wtool cat --keys missing cut.seq none.seq
  status_is 4
  stdout_is '1\n1\n2\n3\n4\n5\n6\n'
  [[ $(cut -d : -f 2 "$ERR") == $' missing\n cut.seq' ]]
  wtool cat -q --grep z cut.seq
  fails 3 'wtool cat: cut.seq: offset 99: *'
}

@test "a message is one line whatever the file is called" {
  wtool cat $'two\nlines'
  fails 4 'wtool cat: two\\*lines: cannot open: No such file or directory'
}
