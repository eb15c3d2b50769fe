# shellcheck shell=bash
# For the tests of transcode.

# 北京市, in GBK and in UTF-8, and the BOM of UTF-8. They are for printf's %b.
export GBK='\xb1\xb1\xbe\xa9\xca\xd0' UTF='北京市' BOM='\xef\xbb\xbf'

# put FILE TEXT: TEXT may hold the escapes of %b.
put() {
  [[ $1 != */* ]] || mkdir -p "${1%/*}"
  printf '%b' "$2" >"$1"
}

# file_is FILE TEXT
file_is() {
  cmp "$1" <(printf '%b' "$2") || mismatch "$1 to be $2"
}

# rows COUNT TEXT: that many lines of TEXT.
rows() {
  yes "$(printf '%b' "$2")" 2>/dev/null | head -n "$1"
}

# long_line COUNT TEXT: TEXT that many times, without a newline.
long_line() {
  rows "$1" "$2" | tr -d '\n'
}

to_gbk() {
  iconv -f utf-8 -t gb18030 "$@"
}

# notes PATTERN [TEXT]: success with that notice, after printing TEXT or nothing.
notes() {
  fails 0 "$@"
}

# refuses PATTERN: status 3 and that message, whatever was printed before.
refuses() {
  status_is 3 && message_is "$1"
}
