#!/usr/bin/env bats
# The reports of wtool info.

load helpers

setup_file() {
  make_letters
}

# ordered ORDER KEY_HEX...
ordered() {
  local keys=("${@:2}")
  seq_file ByteWritable NullWritable "${keys[@]/%/:}" >keys.seq
  wtool info --stats --json keys.seq
  json_is .key_order "\"$1\""
}

@test "the report for people has a fact on each line" {
  wtool info none.seq
  prints_lines \
    'path             none.seq' \
    'bytes            209' \
    'format           SequenceFile' \
    'crc file         no' \
    'version          6' \
    'key class        org.apache.hadoop.io.IntWritable' \
    'key type         int' \
    'value class      org.apache.hadoop.io.Text' \
    'value type       text' \
    'compression      none' \
    "sync             $SYNC" \
    'header bytes     85'
}

@test "--json has a line for each input, without the facts that do not apply" {
  wtool info --json none.seq record.seq block.seq
  succeeds
  [[ $(wc -l <"$OUT") == 3 ]]
  json_is '[.path, .bytes, .compression, .header_bytes]' \
    '["none.seq",209,"none",85] ["record.seq",311,"record",127] ["block.seq",370,"block",127]'
  json_is '[has("codec"), has("records"), has("files")]' \
    '[false,false,false] [true,false,false] [true,false,false]'
  json_is 'select(.compression == "block") | [.codec, .codec_class]' \
    '["snappy","org.apache.hadoop.io.compress.SnappyCodec"]'
}

@test "metadata" {
  seq_header none Text Text "00000002 $(text b) 00 $(text k) $(text 'é"\n')" >meta.seq
  wtool info --json meta.seq
  json_is .metadata '{"b":"","k":"é\"\n"}'
}

@test "an unknown class is raw until its layout is given" {
  values_file x.Custom 01 >custom.seq
  wtool info -q --json custom.seq
  json_is '[.value_class, .value_type]' '["x.Custom","raw"]'
  wtool info --json --value-type 'ARRAY< bigint >' custom.seq
  json_is '[.value_class, .value_type]' '["x.Custom","array<long>"]'
}

@test "formats and file codecs" {
  : >empty
  gzip -k letters.txt none.seq
  wtool info --json empty letters.txt letters.txt.gz none.seq.gz "$FIXTURES/directories/map.none"
  succeeds
  json_is .format '"empty" "plain" "plain" "SequenceFile" "MapFile"'
  json_is .file_codec 'null null "gzip" "gzip" null'
}

@test "a directory shows its first header, and the files that differ" {
  mkdir job
  touch job/_SUCCESS job/part-0
  cp block.seq job/part-1
  cp block.seq job/part-2
  cp none.seq job/part-3
  cp letters.txt job/part-4
  wtool info --json job
  succeeds
  json_is '[.files, .bytes, .compression, .files_differing, .first_differing]' \
    '[5,973,"block",2,"job/part-3"]'
}

@test "--stats is the same in every layout, and from a pipe" {
  local file
  for file in none.seq record.seq block.seq; do
    piped "$file" info --stats --json
    succeeds
    json_is '[.records, .key_order, .first_key, .last_key, .key_bytes, .value_bytes, .complete]' \
      '[6,"ascending",1,6,24,12,true]'
  done
}

@test "--stats gives the key range and the serialized sizes" {
  seq_file Text Text 0162:00 0163:03616263 0161:0461626364 026262:0761626364656667 >sizes.seq
  wtool info --stats --json sizes.seq
  json_is '[.first_key, .last_key, .min_key, .max_key]' '["b","bb","a","c"]'
  json_is '[.value_bytes, .value_size]' '[18,{"min":1,"mean":4.5,"max":8}]'
  json_is '.value_histogram[] | select(.records > 0) | [.from, .to, .records]' \
    '[1,1,1] [4,7,2] [8,15,1]'
}

@test "--stats names the order of the keys" {
  ordered ascending ff 00 01
  ordered 'ascending with repeats' 01 01 02
  ordered descending 02 01 ff
  ordered 'descending with repeats' 02 01 01
  ordered unsorted 01 03 02
}

@test "the order runs over all the files of a directory" {
  mkdir job
  cp none.seq block.seq job
  wtool info --stats --json job
  json_is '[.records, .key_order]' '[12,"unsorted"]'
}

@test "no records, or keys with no order, give no key range" {
  head -c 85 none.seq >header.seq
  seq_file MapWritable NullWritable 0000000000: >maps.seq
  wtool info --stats --json header.seq maps.seq
  succeeds
  json_is '[.records, has("min_key"), .complete]' '[0,false,true] [1,false,true]'
}

@test "--stats counts the lines of plain content" {
  printf 'a\r\nbcd\r\rlast' | gzip >lines.gz
  wtool info --stats --json lines.gz
  json_is '[.lines, .line_bytes, .line_size]' '[4,8,{"min":0,"mean":2,"max":4}]'
}

@test "--stats covers the records before damage, and says so" {
  head -c 300 block.seq >cut.seq
  wtool info --stats --json cut.seq
  status_is 3
  message_is 'wtool info: cut.seq: offset 289: truncated*'
  json_is '[.records, .last_key, .complete]' '[4,4,false]'
}

@test "an input that cannot be read does not stop the others" {
  wtool info --json missing none.seq
  status_is 4
  message_is 'wtool info: missing: *No such file or directory'
  json_is .path '"none.seq"'
}
