#!/usr/bin/env bats
# The bytes, the messages and the status do not depend on the number of threads.

load helpers

setup_file() {
  make_letters
}

# alike STATUS ARGUMENT...: -j 2 and -j 16 do what -j 1 does, which ends with STATUS.
alike() {
  local threads
  wtool "${@:2}" -j 1
  status_is "$1"
  mv "$OUT" first.out
  mv "$ERR" first.err
  for threads in 2 16; do
    wtool "${@:2}" -j "$threads"
    status_is "$1"
    stdout_is_file first.out
    diff first.err "$ERR"
  done
}

@test "formats and filters" {
  local file=$FIXTURES/large/many.block-lz4.seq
  alike 0 cat --grep 'miss$' --skip 100 --limit 5000 "$file"
  stdout_is_file <(grep 'miss$' "$file.expected" | sed -n 101,5100p)
  alike 0 seq-read --with-offset --with-filename "$file"
  alike 0 cat --excel --start-key 777 --tail 60000 "$file"
}

@test "statistics" {
  alike 0 info --stats --json "$FIXTURES/large/many.record-snappy.seq"
  json_is '[.records, .key_order, .min_key, .max_key]' '[100000,"ascending",0,99999]'
}

@test "the first of two damaged places, in each layout" {
  local file
  for file in "$FIXTURES"/large/many.{none,record-snappy,block-zlib}.seq; do
    head -c -9 "$file" >damaged.seq
    head -c 4096 /dev/zero | tr '\0' '\377' |
      dd of=damaged.seq bs=4096 seek=200 conv=notrunc status=none
    alike 3 cat --keys damaged.seq
    message_is 'wtool cat: damaged.seq: offset *'
    [[ -s $OUT ]]
    stdout_is_file <(seq 0 $(($(wc -l <"$OUT") - 1)))
  done
}

@test "cut compressed files" {
  local file
  for file in "$FIXTURES"/standalone/small-writes.{gzip.gz,bzip2.bz2,snappy.snappy,zstd.zst}; do
    head -c -5000 "$file" >"cut.${file##*.}"
    alike 3 cat "cut.${file##*.}"
    stdout_is_file <(head -c "$(wc -c <"$OUT")" "$file.expected")
  done
}

@test "errors and notices from many parts keep their order" {
  cp -R "$FIXTURES/directories/job-of-many-parts" job
  head -c 100 none.seq | tee job/part-r-00050x >job/part-r-00150x
  values_file x.Custom 00 | tee job/part-r-00100x >job/part-r-00101x
  alike 3 cat job
  [[ $(cut -d ' ' -f 3 "$ERR") == $'job/part-r-00050x:\nvalue\njob/part-r-00150x:' ]]
}

@test "damage just after the limit is not reported" {
  head -c -9 "$FIXTURES/large/many.none.seq" >cut.seq
  alike 0 cat --keys --limit 99999 cut.seq missing
  prints_file <(seq 0 99998)
}
