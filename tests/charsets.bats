#!/usr/bin/env bats
# --encoding and --output-encoding. In GBK, 81 7c is 亅 and 81 5c is 乗: they end in | and \.

load helpers

@test "GBK Text is decoded before it is escaped or quoted" {
  seq_file Text Text 02817c:02815c >gbk.seq
  wtool cat --encoding gbk gbk.seq
  prints '亅\t乗\n'
  wtool seq-read --encoding gbk gbk.seq
  prints_lines '{"key":"亅","value":"乗"}'
  wtool cat --encoding gbk --output-encoding gbk --format csv --separator '|' gbk.seq
  prints 'key|value\r\n\x81\x7c|\x81\x5c\r\n'
}

@test "--grep matches decoded text, never a trail byte" {
  unhex 817c0a 815c0a 617c620a >gbk.txt
  wtool cat --encoding gbk --grep '[|\\]' gbk.txt
  prints 'a|b\n'
  wtool cat --encoding GBK --output-encoding gbk --grep 乗 gbk.txt
  prints '\x81\x5c\n'
}

@test "a key is typed in UTF-8 and compared as it is stored" {
  # 啊 (b0a1) is before 中 (d6d0) in GBK, and after it in Unicode.
  seq_file Text NullWritable 02b0a1: 02d6d0: >gbk.seq
  wtool cat --encoding gbk --keys --start-key 中 gbk.seq
  prints '中\n'
}

@test "--encoding applies to text, chars and string, but not to javautf" {
  values_file x.Custom '02d6d0 00000002d6d0 0003e4b8ad d6d0' >custom.seq
  wtool cat --encoding gbk --values --value-type text,string,javautf,chars custom.seq
  prints_lines '{"_1":"中","_2":"中","_3":"中","_4":"中"}'
}

@test "characters survive the ends of reads and batches" {
  yes 亅乗中 | head -n 300000 >utf8.txt
  iconv -f utf-8 -t gbk utf8.txt >gbk.txt
  piped gbk.txt cat --encoding gbk
  prints_file utf8.txt
  wtool cat --output-encoding gbk utf8.txt
  prints_file gbk.txt
}

@test "the keys of GBK lines are offsets in the file" {
  unhex d6d00a 817c0a >gbk.txt
  wtool cat --encoding gbk --format jsonl gbk.txt
  prints_lines '{"key":0,"value":"中"}' '{"key":3,"value":"亅"}'
}

@test "UTF-16 is decoded before it is split into lines" {
  # 上 is U+4E0A and 不 is U+4E0D, so they hold the bytes of LF and CR.
  unhex fffe 0a4e 0d000a00 0d4e 0a00 >little.txt
  unhex feff 4e0a 000d000a 4e0d 000a >big.txt
  wtool cat --encoding utf-16 little.txt big.txt
  prints '上\r\n不\n上\r\n不\n'
  wtool cat --encoding utf-16 --count little.txt big.txt
  prints '4\n'
  wtool cat --encoding utf-16 --tail 1 big.txt
  prints '不\n'
  wtool cat --encoding utf-16le --grep '^上$' little.txt
  prints '上\n'
}

@test "--output-encoding covers separators and headers" {
  seq_file ByteWritable Text "01:$(text 中)" >one.seq
  wtool cat --output-encoding utf-16be one.seq
  prints_file <(unhex 0031 0009 4e2d 000a)
  wtool cat --output-encoding utf-16le --format csv one.seq
  prints_file <(printf 'key,value\r\n1,中\r\n' | iconv -f utf-8 -t utf-16le)
}

@test "--output-encoding covers a count" {
  wtool cat --output-encoding utf-16be --count <<<line
  prints_file <(unhex 0031 000a)
}

@test "UTF-16 output has one BOM, however many batches and files there are" {
  local file=$FIXTURES/large/many.block-lz4.seq
  wtool cat --output-encoding utf-16 --keys "$file" "$file"
  succeeds
  seq 0 99999 >keys
  iconv -f utf-16 -t utf-8 "$OUT" | cmp - <(cat keys keys)
}

@test "invalid bytes are an error after the good records" {
  seq_file IntWritable Text 00000001:02d6d0 00000002:01d6 >bad.seq
  wtool cat --encoding gbk bad.seq
  fails 3 'wtool cat: bad.seq: offset 100: *not valid*' '1\t中\n'
  unhex d6d00a ff0a >bad.txt
  wtool cat --encoding gbk bad.txt
  fails 3 'wtool cat: bad.txt: offset 3: *not valid*' '中\n'
}

@test "a character that the output charset lacks is an error" {
  seq_file IntWritable Text "00000001:$(text é)" "00000002:$(text 中)" >wide.seq
  wtool cat --output-encoding iso-8859-1 wide.seq
  fails 3 "wtool cat: wide.seq: offset 100: *no character '中'*" '1\t\xe9\n'
}

@test "an unknown charset is a usage error" {
  wtool cat --encoding klingon /dev/null
  fails 2 "wtool cat: --encoding: unknown charset 'klingon'*"
  wtool cat --output-encoding klingon /dev/null
  fails 2 "wtool cat: --output-encoding: unknown charset 'klingon'*"
}
