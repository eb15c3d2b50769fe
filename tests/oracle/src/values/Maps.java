import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.SortedMapWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;

/** MapWritable and SortedMapWritable values. */
final class Maps {
    static List<Column> all() throws IOException {
        return List.of(growing(), unrelated(), colliding(), sorted());
    }

    /**
     * `fs -text` reads every record into one map, whose table never shrinks and whose class ids cannot
     * change. Ascending sizes and one order of classes make that the same as a fresh map each time.
     */
    private static Column growing() {
        var maps = new ArrayList<>(List.of(
                map(),
                map(new Text("a"), new IntWritable(1)),
                map(new Text("a"), new DoubleWritable(1.5)),
                map(new Text("outer"), map(new Text("inner"), map(new ShortWritable((short) 1), map()))),
                map(new Text("object"), new ObjectWritable(int.class, 5)),
                map(map(new Text("a"), new IntWritable(1)), new Text("map"), new IntWritable(3), new Text("int")),
                oneKeyOfEachClass()));
        for (int size : new int[] {4, 12, 13, 24, 25, 49, 200}) {
            maps.add(mapOf(size, i -> new Text("clé" + i)));
            maps.add(mapOf(size, i -> new IntWritable(i * 0x9e3779b9)));
            maps.add(mapOf(size, i -> new LongWritable(i * 0x9e3779b97f4a7c15L)));
        }
        maps.sort(Comparator.comparingInt(MapWritable::size));
        return Column.of("mapwritable", maps.stream());
    }

    /** Small maps after a big one, and an id that changes class: `fs -text` reorders or refuses these. */
    private static Column unrelated() throws IOException {
        return freshlyRead("mapwritable-fresh", List.of(
                mapOf(100, i -> new Text("key" + i)),
                mapOf(10, i -> new IntWritable(7 * i)),
                map(new Text("a"), new DoubleWritable(1.5)),
                map(new Text("a"), new ShortWritable((short) 2))));
    }

    /** A HashMap of under 64 buckets also doubles whenever a bucket gains a ninth key or more. */
    private static Column colliding() throws IOException {
        return freshlyRead("mapwritable-colliding",
                IntStream.of(8, 9, 10, 12).mapToObj(size -> mapOf(size, i -> new IntWritable(16 * i))).toList());
    }

    private static Column freshlyRead(String name, List<MapWritable> maps) throws IOException {
        var column = new Column(name);
        for (MapWritable map : maps) {
            column.add(map, Hadoop.deserialize(MapWritable.class, Hadoop.serialize(map)).toString());
        }
        return column;
    }

    private static Column sorted() {
        return new Column("sortedmap")
                .add(sortedMap(Map.<Text, Writable>of()), "{}")
                .add(sortedMap(Map.of(new Text("a"), new IntWritable(1))), "{\"a\":1}")
                .add(sortedMap(Map.of(new Text("é"), new DoubleWritable(1.5), new Text("b"), new Text("x\"y"))),
                        "{\"b\":\"x\\\"y\",\"é\":1.5}")
                .add(sortedMap(Map.of(new IntWritable(1), new Text("x"), new IntWritable(-2), new Text("y"))),
                        "[[-2,\"y\"],[1,\"x\"]]")
                .add(sortedMap(Map.of(new Text("in"), sortedMap(Map.of(new Text("t"), new BooleanWritable(true))))),
                        "{\"in\":{\"t\":true}}");
    }

    private static MapWritable oneKeyOfEachClass() {
        List<Writable> keys = List.of(
                new DoubleWritable(0.1), new ByteWritable((byte) -2), new ShortWritable((short) -300),
                Scalars.utf8("hé"), NullWritable.get(), new BooleanWritable(true), new BooleanWritable(false),
                new IntWritable(-7), new LongWritable((1L << 32) + 5), new VIntWritable(300),
                new VLongWritable(-1L << 40), new FloatWritable(1.5f), new FloatWritable(Float.NaN), new Text("中"),
                new BytesWritable(new byte[] {0, -1, 65}), MD5Hash.digest("a"));
        var map = new MapWritable();
        keys.forEach(key -> map.put(key, key));
        return map;
    }

    private static MapWritable mapOf(int size, IntFunction<Writable> key) {
        var map = new MapWritable();
        for (int i = 0; i < size; i++) {
            map.put(key.apply(i), new VIntWritable(i));
        }
        return map;
    }

    static MapWritable map(Writable... keysAndValues) {
        var map = new MapWritable();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }

    private static <K extends WritableComparable<? super K>> SortedMapWritable<K> sortedMap(
            Map<K, ? extends Writable> entries) {
        var map = new SortedMapWritable<K>();
        entries.forEach(map::put);
        return map;
    }
}
