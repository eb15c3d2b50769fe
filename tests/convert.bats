#!/usr/bin/env bats
# seq-convert: recompressing, merging, filtering and partitioning.

load helpers

setup_file() {
  make_letters
}

blocks() {
  "$WTOOL" dump "$1" | grep -c ' block [0-9]*: '
}

@test "any layout becomes any other" {
  local from to
  for from in none record block; do
    for to in none record block; do
      wtool seq-convert --compress "$to" "$from.seq"
      wrote "$(<letters.txt)\n"
      header_is written.seq .compression "\"$to\""
    done
  done
}

@test "the first input's settings are kept, and its classes need not be known" {
  seq_header record x.K x.V "00000001 $(text a) $(text 1)" >first.seq
  seq_file x.K x.V 01:02 >second.seq
  touch empty
  wtool seq-convert empty first.seq second.seq
  wrote '01\t02\n' -q
  header_is written.seq '.key_class, .compression, .codec, .metadata' \
    '"x.K" "record" "snappy" {"a":"1"}'
  wtool seq-convert --codec zstd --meta b=2 -o out.seq first.seq
  header_is out.seq '.compression, .codec, .metadata' '"block" "zstd" {"a":"1","b":"2"}'
}

@test "inputs of every layout are merged in order" {
  cat letters.txt{,,,,} >expected
  piped record.seq seq-convert -o out.seq block.seq none.seq block.seq - block.seq
  prints ''
  wtool cat out.seq
  prints_file expected
}

@test "other classes, plain files and damage leave no output" {
  mkdir out
  seq_file Text Text 0161:0162 >other.seq
  head -c -1 block.seq >cut.seq
  cp block.seq bad.seq
  overwrite bad.seq 202 7f
  local file
  for file in other.seq letters.txt cut.seq bad.seq; do
    wtool seq-convert -o out/file block.seq "$file"
    fails 3 "wtool seq-convert: $file: *"
  done
  holds out
}

@test "blocks are copied unless something about them changes" {
  local option
  wtool seq-convert -o out.seq block.seq block.seq
  [[ $(blocks out.seq) == 6 ]]
  for option in --block-size=1M --codec=lz4 --skip=1 --output-encoding=gbk; do
    wtool seq-convert "$option" --force -o out.seq block.seq block.seq
    [[ $(blocks out.seq) == 1 ]]
  done
}

@test "what is copied is not compressed again, except with --level" {
  local layout
  for layout in record block; do
    printf 'a\t%0999d\n' 0 | "$WTOOL" seq-write --compress "$layout" --level 0 >stored.seq
    wtool seq-convert stored.seq
    (($(wc -c <"$OUT") > 999))
    wtool seq-convert --level 1 stored.seq
    succeeds
    (($(wc -c <"$OUT") < 300))
  done
}

@test "old versions become version 6" {
  local file
  for file in "$FIXTURES"/versions/*.seq; do
    wtool seq-convert --force -o out.seq "$file"
    prints ''
    wtool cat out.seq
    prints_file "$file.expected"
    [[ $(head -c 4 out.seq) == $'SEQ\6' ]]
  done
}

@test "records are selected as in cat" {
  wtool seq-convert --start-key 2 --stop-key 6 --skip 1 -n 2 block.seq
  wrote '3\tc\n4\td\n'
  wtool seq-convert --tail 1 block.seq
  wrote '6\tf\n'
  wtool seq-convert --range 208:289 block.seq
  wrote '3\tc\n4\td\n'
  wtool seq-convert --grep '^2\tb|e' record.seq
  wrote '2\tb\n5\te\n'
  wtool seq-convert --grep z -o out.seq none.seq
  status_is 1
}

@test "the charset of Text changes at any depth, and that of bytes does not" {
  local type='struct<t:array<text>,b:bytes>'
  seq_file Text x.V '02d6d0:00000001 02d6d0 00000002d6d0' >gbk.seq
  wtool seq-convert --encoding gbk --value-type "$type" -o utf8.seq gbk.seq
  prints ''
  reads_as utf8.seq '中\t0000000103e4b8ad00000002d6d0\n' -q
  wtool seq-convert --output-encoding gbk --value-type "$type" utf8.seq
  wrote '\xd6\xd0\t0000000102d6d000000002d6d0\n' -q
  wtool seq-convert --output-encoding latin1 --value-type "$type" -o out.seq utf8.seq
  fails 3 '*utf8.seq: *latin1 has no character*'
}

@test "--partitions keeps the order within a part, and writes empty parts" {
  wtool seq-convert --partitions 2 -o two block.seq
  prints ''
  holds two _SUCCESS part-00000 part-00001
  reads_as two '2\tb\n4\td\n6\tf\n1\ta\n3\tc\n5\te\n'
  wtool seq-convert --partitions 7 -o seven block.seq
  header_is seven/part-00000 .key_type '"int"'
  reads_as seven/part-00000 ''
}

@test "a key's part is (hashCode & Integer.MAX_VALUE) % N" {
  local class key hash
  while read -r class key hash; do
    seq_file "$class" Text "${key#-}:0161" >in.seq
    wtool seq-convert --partitions 11 --force -o parts in.seq
    prints ''
    reads_as "$(printf parts/part-%05d $(((hash & 0x7fffffff) % 11)))" 'a\n' --values
  done <<'END'
Text 02c3a9 -1017
BytesWritable 00000002c3a9 -1017
NullWritable - 0
BooleanWritable 00 1
ByteWritable fe -2
ShortWritable fffd -3
IntWritable 80000005 0x80000005
LongWritable 0000000700000002 2
VIntWritable 87c7 -200
VLongWritable 8b0700000002 2
FloatWritable 3f800000 0x3f800000
DoubleWritable 3ff0000000000003 3
MD5Hash 81020304000000000000000000000009 0x81020304
END
}

@test "--partitions needs a known key, a path and no --split-size" {
  seq_file x.K Text 01:0161 >unknown.seq
  wtool seq-convert --partitions 2 -o parts unknown.seq
  fails 3 '*unknown.seq: *hashCode*'
  wtool seq-convert --partitions 2 none.seq
  fails 2 '*-o*'
  wtool seq-convert --partitions 0 -o parts none.seq
  fails 2 '*--partitions*'
  wtool seq-convert --partitions 2 --split-size 1M -o parts none.seq
  fails 2 '*--partitions*'
  [[ ! -e parts ]]
}
