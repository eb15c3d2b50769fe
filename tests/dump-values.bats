#!/usr/bin/env bats
# dump --type and --charset: values to bytes and back.

load helpers

@test "known answers, both ways" {
  local type bytes value
  while read -r type bytes value; do
    wtool dump --type "$type" "$value"
    prints_lines "$bytes"
    wtool dump --type "$type" --decode "$bytes"
    prints_lines "$value"
  done <<'END'
VIntWritable 8f80 128
vint 90 -112
vint 8770 -113
vlong 807fffffffffffffff -9223372036854775808
int 000000a3 163
short fffe -2
boolean 01 true
float bfc00000 -1.5
double fff0000000000000 -Infinity
Text 094861646f6f7020c2b1 Hadoop ±
text 025c6e \n
bytes 0000000200ff 00 ff
javautf 0006eda0bdedb880 😀
string 0000000161 a
varint 03 -2
uvarint ac02 300
fixed<2> 0aff 0aff
array<byte,vint> 020102 [1,2]
map<text,byte> 00000001016102 {"a":2}
union<byte,text> 010161 {"tag":1,"value":"a"}
x:byte,y:optional<int> 0100 {"x":1,"y":null}
END
}

@test "values are operands, negative ones too, or lines" {
  wtool dump --type byte -1 2 -3
  prints 'ff\n02\nfd\n'
  wtool dump -.5 -1e3 --type float
  prints 'bf000000\nc47a0000\n'
  given 'a\r\n\nb' dump --type text
  prints '0161\n00\n0162\n'
}

@test "--charset gives Java's bytes, both ways" {
  local charset bytes value
  while read -r charset bytes value; do
    wtool dump --charset "$charset" "$value"
    prints_lines "$bytes"
    wtool dump --charset "$charset" --decode "$bytes"
    prints_lines "$value"
  done <<'END'
UTF-16 feff004800610064006f006f0070002000b1 Hadoop ±
UTF-16LE b100 ±
UTF-16BE d83dde00 😀
UTF-32 000000b1 ±
UTF-8 c2b1 ±
ISO-8859-1 b1 ±
GBK a1c0 ±
END
  wtool dump --charset UTF-16 a '' b
  prints 'feff0061\n\nfeff0062\n'
  wtool dump --charset UTF-16 --decode 0061
  prints 'a\n'
}

@test "a character that the charset lacks is ?, with a notice" {
  wtool dump --charset US-ASCII a😀b
  fails 0 "wtool dump: *'?'" '613f62\n'
}

@test "--encoding is the charset inside Text" {
  wtool dump --type text --encoding gbk ±
  prints '02a1c0\n'
  wtool dump --type text --encoding gbk --decode 02a1c0
  prints '±\n'
}

@test "hex may have either case, blanks and 0x, and span operands" {
  wtool dump --type vint --decode 8F80 '8f 80' 0x8f80 '0X8F 0x80'
  prints '128\n128\n128\n128\n'
  wtool dump --type int --decode 00 00 00 a3
  prints '163\n'
}

@test "standard input is values back to back" {
  given '\x8f\x80\x01\xff' dump --type vint --decode
  prints '128\n1\n-1\n'
  given '\x01\x8f' dump --type vint --decode
  fails 3 'wtool dump: *vint*' '1\n'
  given x dump --type null --decode
  status_is 3
}

@test "--json types and prints values as seq-read does" {
  wtool dump --json --type bytes '"AP8="'
  prints '0000000200ff\n'
  wtool dump --json --type text --decode 010a 01ff
  prints_lines '"\n"' '{"base64":"/w=="}'
}

@test "--explain labels each range" {
  wtool dump --type vint --explain 128
  sed -i 's/   */|/g' "$OUT"
  prints_lines 8f80 '00000000|8f|vint prefix: positive, 1 byte follows' '00000001|80|vint 128'
  wtool dump --type a:short,b:text --explain --decode 0001026869
  sed -i 's/   */|/g' "$OUT"
  prints_lines '{"a":1,"b":"hi"}' '00000000|00 01|a: short 1' '00000002|02|b: text length 2' \
    '00000003|68 69|b: text "hi"'
}

@test "bad values, hex and options are errors" {
  wtool dump --type byte 128
  fails 3 "wtool dump: '128' is out of range for byte"
  wtool dump --type int --decode 123
  fails 3 "wtool dump: '123' is not pairs of hex digits"
  wtool dump --type int --decode 0001
  fails 3 'wtool dump: no valid int *'
  wtool dump --charset nope a
  fails 2 "wtool dump: unknown charset 'nope'*"
  wtool dump --type int --charset gbk 1
  fails 2 '*--type*--charset*'
  wtool dump --decode 00
  fails 2 '*--type*'
}
