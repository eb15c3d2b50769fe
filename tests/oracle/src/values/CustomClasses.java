import com.example.Custom;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;

/** Values of application classes, with the layout that reads them and the text that then results. */
record CustomClasses(String layout, Column column) {
    static List<CustomClasses> all() {
        String longText = "long ".repeat(5000);
        return List.of(
                new CustomClasses("array<int>", new Column("array")
                        .add(new Custom.IntArray(ints(1, 2)), "[1,2]")
                        .add(new Custom.IntArray(ints()), "[]")
                        .add(new Custom.IntArray(ints(Integer.MIN_VALUE)), "[-2147483648]")),
                new CustomClasses("array2d<int>", new Column("array2d")
                        .add(new Custom.IntGrid(ints(7, 8), ints(9)), "[[7,8],[9]]")
                        .add(new Custom.IntGrid(), "[]")
                        .add(new Custom.IntGrid(ints(), ints(-1), ints()), "[[],[-1],[]]")),
                new CustomClasses("union<int,text>", new Column("generic")
                        .add(new Custom.IntOrText(new Text("a")), "{\"tag\":1,\"value\":\"a\"}")
                        .add(new Custom.IntOrText(new IntWritable(-5)), "{\"tag\":0,\"value\":-5}")),
                new CustomClasses("zlib<text>", new Column("compressed-text")
                        .add(new Custom.Zipped(new Text("hé")), "hé")
                        .add(new Custom.Zipped(new Text("")), "")
                        .add(new Custom.Zipped(new Text(longText)), longText)),
                new CustomClasses("zlib<struct<a:int,b:javautf>>", new Column("compressed-struct")
                        .add(new Custom.Zipped(new Custom.Pair(1, "x")), "{\"a\":1,\"b\":\"x\"}")),
                new CustomClasses("struct<version:byte,count:vlong>", new Column("versioned")
                        .add(new Custom.Versioned(0), "{\"version\":3,\"count\":0}")
                        .add(new Custom.Versioned(Long.MAX_VALUE), "{\"version\":3,\"count\":9223372036854775807}")),
                new CustomClasses("struct<a:int,b:javautf>", new Column("struct")
                        .add(new Custom.Pair(1, "x"), "{\"a\":1,\"b\":\"x\"}")
                        .add(new Custom.Pair(-1, ""), "{\"a\":-1,\"b\":\"\"}")
                        .add(new Custom.Pair(0, "é\0😀\"\\\n"), "{\"a\":0,\"b\":\"é\\u0000😀\\\"\\\\\\n\"}")),
                new CustomClasses("struct<one:string,many:array<string>>", new Column("strings")
                        .add(new Custom.Strings("hé"), "{\"one\":\"hé\",\"many\":[]}")
                        .add(new Custom.Strings(null, "", null, "😀"), "{\"one\":null,\"many\":[\"\",null,\"😀\"]}")),
                new CustomClasses("struct<one:gzip<chars>,many:array<gzip<chars>>>", new Column("gzipped-strings")
                        .add(new Custom.GzippedStrings("hé"), "{\"one\":\"hé\",\"many\":[]}")
                        .add(new Custom.GzippedStrings(null, "", "a"), "{\"one\":null,\"many\":[\"\",\"a\"]}")));
    }

    /** The same values as they print when no layout is given. */
    Column asHex() throws IOException {
        var hex = new Column(column.name);
        for (int row = 0; row < column.size(); row++) {
            hex.add(column.get(row), HexFormat.of().formatHex(Hadoop.serialize(column.get(row))));
        }
        return hex;
    }

    private static IntWritable[] ints(int... values) {
        return IntStream.of(values).mapToObj(IntWritable::new).toArray(IntWritable[]::new);
    }
}
