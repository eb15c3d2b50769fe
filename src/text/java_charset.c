#include "text/java_charset.h"

#include "text/charset.h"
#include "text/utf8.h"

/* Java's default byte order is big-endian, and glibc's is the machine's. */
static const struct alias {
    const char *java, *iconv;
    struct wt_view bom;
} aliases[] = {
    {"utf-16", "UTF-16BE", WT_LITERAL("\xfe\xff")},
    {"utf16", "UTF-16BE", WT_LITERAL("\xfe\xff")},
    {"utf_16", "UTF-16BE", WT_LITERAL("\xfe\xff")},
    {"unicode", "UTF-16BE", WT_LITERAL("\xfe\xff")},
    {"UnicodeBig", "UTF-16BE", WT_LITERAL("\xfe\xff")},
    {"UnicodeLittle", "UTF-16LE", WT_LITERAL("\xff\xfe")},
    {"UnicodeBigUnmarked", "UTF-16BE"},
    {"UnicodeLittleUnmarked", "UTF-16LE"},
    {"utf-32", "UTF-32BE"},
    {"utf32", "UTF-32BE"},
    {"ISO8859_1", "ISO-8859-1"},
    {"cp936", "gbk"},
    {"x-mswin-936", "cp936"},
};

static struct alias alias_of(const char *name) {
    for (size_t i = 0; i < WT_COUNT(aliases); i++)
        if (!strcasecmp(name, aliases[i].java))
            return aliases[i];
    return (struct alias){name, name};
}

static void replace_lacking(struct wt_charset *charset, struct wt_view text, struct wt_buf *out,
                            size_t *lacking) {
    struct wt_buf trial = {0};
    struct wt_error ignored;
    for (size_t size; text.len; text = wt_view_from(text, size)) {
        size = wt_utf8_char_size(text);
        bool has = wt_charset_convert(charset, (struct wt_view){text.data, size}, &trial, &ignored);
        wt_buf_add_view(out, has ? (struct wt_view){text.data, size} : wt_view_of("?"));
        *lacking += !has;
    }
    out->failed |= trial.failed;
    wt_buf_free(&trial);
}

bool wt_java_encode(const char *name, struct wt_view text, struct wt_buf *out, size_t *lacking,
                    struct wt_error *err) {
    if (!wt_utf8_is_valid(text))
        return wt_fail(err, WT_CORRUPT, "the text is not valid UTF-8");
    struct alias alias = alias_of(name);
    struct wt_charset charset = {0};
    struct wt_buf replaced = {0};
    bool ok = wt_charset_open_encoder(&charset, alias.iconv, text.len ? out : NULL, err);
    if (ok && text.len) {
        replace_lacking(&charset, text, &replaced, lacking);
        wt_buf_add_view(out, alias.bom);
        ok = wt_buf_check(&replaced, err) &&
             wt_charset_convert(&charset, wt_buf_view(&replaced), out, err);
    }
    wt_charset_close(&charset);
    wt_buf_free(&replaced);
    return ok;
}

bool wt_java_decode(const char *name, struct wt_view bytes, struct wt_buf *out,
                    struct wt_error *err) {
    struct alias alias = alias_of(name);
    struct wt_charset charset = {0};
    bool ok = wt_charset_open_decoder(
                  &charset,
                  alias.bom.len && wt_starts_with_wide_bom(bytes) ? "UTF-16" : alias.iconv, err) &&
              wt_charset_convert(&charset, bytes, out, err);
    wt_charset_close(&charset);
    return ok;
}
