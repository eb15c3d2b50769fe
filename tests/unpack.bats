#!/usr/bin/env bats
# seq-unpack, and what keeps it inside its directory.
# shellcheck disable=SC2153

load helpers

# archive NAME CONTENT...: writes in.seq.
archive() {
  local records=()
  while (($#)); do
    records+=("$(text "$1"):$(text "$2")")
    shift 2
  done
  seq_file Text Text "${records[@]}" >in.seq
}

@test "a packed tree comes back, directly and through tar" {
  mkdir -p tree/a/b untarred
  seq 300000 >tree/a/b/large
  touch tree/.empty
  printf '\0\377' | tee tree/$'new\nline' tree/é tree/$'\xff' >"tree/$(printf %0200d 0)"
  wtool seq-pack --codec lz4 -o in.seq -C tree .
  wtool seq-unpack -C new/restored in.seq
  prints ''
  diff -r tree new/restored
  wtool seq-unpack --tar in.seq
  succeeds
  tar -xf "$OUT" -C untarred
  diff -r tree untarred
}

@test "a name is the key as text, and the content the value as binary" {
  seq_file IntWritable ShortWritable 00000007:4142 >in.seq
  piped in.seq seq-unpack --directory out
  prints ''
  cmp out/7 <(printf AB)
}

@test "records are selected, and --grep sees only names" {
  archive a.jpg 1 b.txt x.jpg c.jpg 3
  wtool seq-unpack -C out --grep '\.jpg$' in.seq
  holds out a.jpg c.jpg
  wtool seq-unpack -C second --skip 1 -n 1 in.seq
  holds second b.txt
  wtool seq-unpack -C none --grep x.jpg in.seq
  status_is 1
}

@test "a leading / is removed" {
  given "$PWD/absolute\t1\n" seq-write -o in.seq
  wtool seq-unpack -q -C out in.seq
  prints ''
  [[ $(<"out$PWD/absolute") == 1 && ! -e absolute ]]
}

@test "a name with a .. part, a NUL or no file is refused, and the others are made" {
  local name
  for name in ../escaped a/../../escaped .. '' / . 'a\0b'; do
    archive "$name" 1 ..fine.. 2
    wtool seq-unpack --force -C top/out in.seq
    fails 3 'wtool seq-unpack: *'
    holds top out
    holds top/out ..fine..
    rm -r top
  done
}

@test "no symbolic link is followed, even with --force" {
  mkdir -p out outside
  echo kept >outside/file
  ln -s ../outside out/dir
  ln -s ../outside/file out/link
  ln -s ../outside/new out/dangling
  archive dir/file 1 dir/sub/new 2 link 3 dangling 4 fine 5
  wtool seq-unpack -C out in.seq
  [[ $STATUS != 0 && $(wc -l <"$ERR") == 4 && $(<out/fine) == 5 ]]
  wtool seq-unpack --force -C out in.seq
  ((STATUS != 0))
  holds outside file
  [[ $(<outside/file) == kept ]]
}

@test "--force does not write through a hard link" {
  mkdir out
  echo kept >outside
  ln outside out/a
  archive a 1
  wtool seq-unpack --force -C out in.seq
  prints ''
  [[ $(<outside) == kept && $(<out/a) == 1 ]]
}

@test "of two records with one name the first stays, or with --force the last" {
  archive a 1 ./a 2 b 3
  wtool seq-unpack -C out in.seq
  ((STATUS != 0))
  message_is '*a: *--force*'
  [[ $(cat out/a out/b) == 13 ]]
  crc_of out/a >out/.a.crc
  wtool seq-unpack --force -C out in.seq
  prints ''
  [[ $(<out/a) == 2 ]]
  holds out a b
}

@test "that order holds across blocks and threads" {
  seq 3000 | sed 's/.*\(.\)$/\1\t&/' | "$WTOOL" seq-write --block-size 200 -o in.seq
  wtool seq-unpack -j 16 -C first in.seq
  [[ $(cat first/*) == 10123456789 ]]
  wtool seq-unpack -j 16 --force -C last in.seq
  prints ''
  [[ $(cat last/*) == 3000299129922993299429952996299729982999 ]]
}

@test "--force keeps a .crc file that comes with its file" {
  mkdir tree
  echo content >tree/a
  crc_of tree/a >tree/.a.crc
  wtool seq-pack -C tree -o in.seq .
  for _ in 1 2; do
    wtool seq-unpack --force -C out in.seq
    diff -r tree out
  done
}

@test "a file in the place of a directory is reported" {
  archive a 1 a/b 2 c 3
  wtool seq-unpack -C out in.seq
  fails 4 'wtool seq-unpack: *a/b*'
  holds out a c
}

@test "the files before damage are made" {
  letters none | head -c 110 >cut.seq
  wtool seq-unpack -C out cut.seq
  fails 3 'wtool seq-unpack: cut.seq: offset 99: *'
  holds out 1
}

@test "--tar has the same rules for names, and SOURCE_DATE_EPOCH's time" {
  archive /a 1 b/c 22
  SOURCE_DATE_EPOCH=86400 wtool seq-unpack -q --tar -o out.tar in.seq
  prints ''
  [[ $(tar -tf out.tar) == $'a\nb/c' ]]
  tar -xf out.tar
  [[ $(stat -c %Y b/c) == 86400 ]]
  archive a 1 ../b 2
  wtool seq-unpack --tar -o bad.tar in.seq
  fails 3 '*../b*'
  [[ ! -e bad.tar ]]
}

@test "either -C or --tar is needed" {
  archive a 1
  wtool seq-unpack in.seq
  fails 2 '*-C*'
  wtool seq-unpack --tar -C out in.seq
  fails 2 '*--tar*'
  wtool seq-unpack -C out -o file in.seq
  fails 2 '*--tar*'
}
