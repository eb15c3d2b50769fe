#!/usr/bin/env bats
# transcode: --in-place and --out-dir on many files.
# shellcheck disable=SC2153

load helpers
load transcode

@test "--in-place keeps the mode and the owner, and other hard links keep the old content" {
  put d/sub/_in "$GBK\n"
  ((EUID != 0)) || chown 1234:5678 d/sub/_in
  chmod 2750 d/sub/_in
  ln d/sub/_in link
  wtool transcode -q --out-dir out d
  prints ''
  wtool transcode -q --in-place d
  prints ''
  file_is d/sub/_in "$UTF\n"
  file_is out/sub/_in "$UTF\n"
  file_is link "$GBK\n"
  [[ $(stat -c '%a %u %g' link d/sub/_in out/sub/_in | uniq | wc -l) == 1 ]]
  holds d/sub _in
}

@test "links, special and binary files are skipped and listed, and hidden names are passed over" {
  put outside/in "$GBK\n"
  put d/.git/in "$GBK\n"
  put d/.hidden "$GBK\n"
  put d/nul "$GBK\0"
  put d/parquet "PAR1\x15\x04\x15$GBK"
  ln -s ../outside d/dirlink
  ln -s ../outside/in d/link
  mkfifo d/fifo
  { rows 1000 "$GBK" && printf '\0'; } >d/late
  wtool transcode --in-place --json d
  succeeds
  json_is '.file + " " + .status' '"d/dirlink skipped" "d/fifo skipped" "d/late converted" "d/link skipped" "d/nul binary" "d/parquet binary"'
  wtool transcode --in-place d
  [[ $(grep -cE 'd/(dirlink|fifo|link|nul|parquet):' "$ERR") == 5 ]]
  file_is outside/in "$GBK\n"
  file_is d/.git/in "$GBK\n"
  file_is d/.hidden "$GBK\n"
  file_is d/nul "$GBK\0"
}

@test "a link that is named stays a link" {
  put in "$GBK\n"
  ln -s in link
  wtool transcode -q --in-place link
  prints ''
  [[ -L link ]]
  file_is in "$UTF\n"
}

@test "--include matches names, or paths if it has a slash" {
  local file
  for file in a.csv b.txt s/c.csv s/d.txt t/s/e.txt; do
    put "d/$file" "$GBK\n"
  done
  wtool transcode --check --include '*.csv' d/ d/b.txt
  prints_lines 'd/a.csv: valid' 'd/s/c.csv: valid' 'd/b.txt: valid'
  wtool transcode --in-place --json --include 's/*.txt' --include 'a.*' d
  json_is .file '"d/a.csv" "d/s/d.txt"'
  file_is d/b.txt "$GBK\n"
}

@test "--out-dir writes files that need no change too, and needs --force to replace" {
  put d/s/gbk "$GBK\n"
  put d/utf "$UTF\n"
  put d/empty ''
  put e/ascii 'a\n'
  wtool transcode -q --out-dir out d e/ascii
  prints ''
  holds out ascii empty s utf
  file_is out/utf "$UTF\n"
  put out/s/gbk old
  wtool transcode -q --out-dir out --include gbk d
  fails 2 '*--force*'
  file_is out/s/gbk old
  wtool transcode -q --force --out-dir out d
  prints ''
  file_is out/s/gbk "$UTF\n"
}

@test "two inputs of one name do not overwrite each other" {
  put a/in "a$GBK\n"
  put b/in "b$GBK\n"
  wtool transcode -q --force --out-dir out a b
  ((STATUS != 0)) || mismatch 'a failure'
}

@test "an output directory or a file of rejected lines inside the tree is not an input" {
  put d/in "$GBK\n$GBK\xff\n"
  for _ in 1 2; do
    wtool transcode -q --force --out-dir d/out --reject d/rejected d
    prints ''
    holds d/out in
  done
  file_is d/rejected "$GBK\xff\n$GBK\xff\n"
}

@test "one bad file among hundreds stays as it was, and does not stop the rest" {
  mkdir d
  rows 300 "$GBK" | split -l 1 -d -a 3 - d/
  put d/150 "$GBK\n\xff\n"
  wtool transcode -j 16 --in-place --json d
  refuses '*d/150: line 2*'
  json_is 'select(.status != "converted") | [.file, .status, .line]' '["d/150","damaged",2]'
  json_is 'select(.file == "d/000")' '{"file":"d/000","status":"converted","changes":0,"rejected_lines":0,"lost_upstream":false}'
  jq -r .file "$OUT" | cmp - <(seq -f d/%03g 0 299)
  holds d {000..299}
  file_is d/150 "$GBK\n\xff\n"
  rm d/150
  cat d/* | cmp - <(rows 299 "$UTF")
}

@test "overlapping runs convert each file once" {
  local run runs=()
  mkdir d
  rows 100000 "$GBK" | split -l 1000 -d -a 2 - d/
  for run in 1 2 3; do
    timeout 120 "$WTOOL" transcode -j 2 --in-place --json d >"$run.json" 3>&- &
    runs+=($!)
  done
  for run in "${runs[@]}"; do
    wait "$run"
  done
  holds d {00..99}
  cat d/* | cmp - <(rows 100000 "$UTF")
  [[ $(cat ./*.json | grep -c '"converted"') == 100 ]]
}

@test "a signal leaves no temporary file" {
  mkdir out
  rows 400000 "$GBK" >in
  terminated out in transcode -o out/file
  status_is 143
  holds out
}

@test "--out-dir keeps a private directory private" {
  put in/private/deep/file "$GBK\n"
  chmod 700 in/private
  wtool transcode --out-dir out in
  file_is out/private/deep/file "$UTF\n"
  [[ $(stat -c %a out/private) == 700 ]]
}

@test "--in-place leaves a file that is still being written" {
  [[ $(stat -f -c %T .) =~ ^(ext2/ext3|xfs|btrfs|tmpfs|overlayfs)$ ]] || skip 'no leases here'
  put in "$GBK\n"
  exec 7>>in
  wtool transcode --in-place in
  exec 7>&-
  fails 4 '*still open for writing*'
  file_is in "$GBK\n"
}
