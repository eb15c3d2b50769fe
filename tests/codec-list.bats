#!/usr/bin/env bats
# The codecs command.

load helpers

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  seq 5000 >sample
}

@test "each codec has its extension, class and needs" {
  wtool codecs --json
  succeeds
  json_is '.codec + .extension' "$(printf '"%s" ' zlib.deflate gzip.gz bzip2.bz2 snappy.snappy \
    lz4.lz4 zstd.zst lzo.lzo_deflate)\"lzop.lzo\""
  json_is 'select(.splittable) | [.codec, .needs_index]' '["bzip2",false] ["lzop",true]'
  json_is 'select(.needs_native) | .class' "$(printf '"%s" ' \
    org.apache.hadoop.io.compress.ZStandardCodec com.hadoop.compression.lzo.LzoCodec
  )\"com.hadoop.compression.lzo.LzopCodec\""
  wtool codecs
  succeeds
  grep -qE '^bzip2 +\.bz2 +yes +org\.apache\.hadoop\.io\.compress\.BZip2Codec$' "$OUT"
}

@test "a sample gives sizes, ratios and one codec for each use" {
  wtool codecs --json sample
  succeeds
  json_is 'select(.codec == "bzip2") | .bytes' "$(bzip2 <sample | wc -c)"
  json_is "select((.ratio - $(wc -c <sample) / .bytes | fabs) > 0.001)" ''
  json_is 'select(has("compress_mb_s") and has("decompress_mb_s") | not)' ''
  jq -se '[.[].best_for[]] | sort == ["archive", "intermediate", "map_output"]' "$OUT"
  jq -se 'min_by(.bytes).best_for | index("archive")' "$OUT"
}

@test "a sample may be compressed, piped or a SequenceFile" {
  piped <(gzip <sample) codecs -
  succeeds
  grep -q "^On $(wc -c <sample) bytes " "$OUT"
  [[ $(grep -cE '^For (map output|intermediate data|archives): ' "$OUT") == 3 ]]
  letters block >letters.seq
  wtool codecs letters.seq
  succeeds
}

@test "a terminal gets bars" {
  on_terminal codecs --color never sample
  grep -qE '^bzip2 +[0-9.]+ #+ ' "$OUT"
}

@test "an empty or missing sample is an error" {
  wtool codecs --json /dev/null
  fails 3 'wtool codecs: *empty*'
  wtool codecs --json missing
  fails 4 'wtool codecs: missing: *No such file or directory'
}
