import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.io.ArrayPrimitiveWritable;
import org.apache.hadoop.io.EnumSetWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;

/** The Writables that wrap plain Java values: ObjectWritable, ArrayPrimitiveWritable and EnumSetWritable. */
final class JavaObjects {
    private record JsonArray(Object array, String json) {
        String asObjectWritable() {
            return "OW[class=" + array.getClass() + ",value=" + json + "]";
        }
    }

    private static final List<JsonArray> PRIMITIVE_ARRAYS = List.of(
            new JsonArray(new int[] {1, 2}, "[1,2]"),
            new JsonArray(new int[] {}, "[]"),
            new JsonArray(new boolean[] {true, false}, "[true,false]"),
            new JsonArray(new byte[] {-128, 0, 127}, "[-128,0,127]"),
            new JsonArray(new char[] {'a', 'é', '中', '"'}, "[\"a\",\"é\",\"中\",\"\\\"\"]"),
            new JsonArray(new short[] {-32768, 32767}, "[-32768,32767]"),
            new JsonArray(new long[] {Long.MIN_VALUE, Long.MAX_VALUE}, "[-9223372036854775808,9223372036854775807]"),
            new JsonArray(new float[] {0.1f, -0f, Float.NaN}, "[0.1,-0.0,\"NaN\"]"),
            new JsonArray(new double[] {1.5, 1 / 0.0, -1 / 0.0}, "[1.5,\"Infinity\",\"-Infinity\"]"));

    private static final List<JsonArray> OBJECT_ARRAYS = List.of(
            new JsonArray(new String[] {"a", null, "é"}, "[\"a\",null,\"é\"]"),
            new JsonArray(new int[][] {{1}, {}, {2, 3}}, "[[1],[],[2,3]]"),
            new JsonArray(new Text[] {new Text("a"), new Text("")}, "[\"a\",\"\"]"));

    static List<Column> all() throws ReflectiveOperationException {
        return List.of(objects(), enums(), arrays(), compactArrays(), primitiveArrays(), enumSets());
    }

    private static Column objects() {
        return Column.of("object", Stream.of(
                new ObjectWritable(boolean.class, true),
                new ObjectWritable(byte.class, Byte.MIN_VALUE),
                new ObjectWritable(char.class, '中'),
                new ObjectWritable(short.class, Short.MIN_VALUE),
                new ObjectWritable(int.class, Integer.MIN_VALUE),
                new ObjectWritable(long.class, Long.MIN_VALUE),
                new ObjectWritable(float.class, 0.1f),
                new ObjectWritable(double.class, Double.NaN),
                new ObjectWritable(void.class, "never written"),
                new ObjectWritable(""),
                new ObjectWritable("hé\0😀"),
                new ObjectWritable(new Text("a")),
                new ObjectWritable(NullWritable.get()),
                new ObjectWritable(Maps.map(new Text("a"), new IntWritable(1))),
                new ObjectWritable(new ObjectWritable(int.class, 5)),
                new ObjectWritable(Writable.class, new Text("a")),
                new ObjectWritable(WritableComparable.class, new IntWritable(7)),
                new ObjectWritable(String.class, null),
                new ObjectWritable(Text.class, null),
                new ObjectWritable(Writable.class, null),
                new ObjectWritable(int[].class, null),
                new ObjectWritable(void.class, null)));
    }

    private static Column enums() {
        return Column.of("object-enum", Stream.of(TimeUnit.DAYS, TimeUnit.NANOSECONDS).map(ObjectWritable::new));
    }

    private static Column arrays() {
        var column = new Column("object-array");
        for (JsonArray each : Stream.concat(PRIMITIVE_ARRAYS.stream(), OBJECT_ARRAYS.stream()).toList()) {
            column.add(new ObjectWritable(each.array), each.asObjectWritable());
        }
        return column;
    }

    /** Only Hadoop's RPC asks for the compact form, so its wrapper class is not public. */
    private static Column compactArrays() throws ReflectiveOperationException {
        var wrap = Class.forName(ArrayPrimitiveWritable.class.getName() + "$Internal")
                .getDeclaredConstructor(Object.class);
        wrap.setAccessible(true);
        var column = new Column("object-compact");
        for (JsonArray each : PRIMITIVE_ARRAYS) {
            column.add(new ObjectWritable(wrap.newInstance(each.array)), each.asObjectWritable());
        }
        return column;
    }

    private static Column primitiveArrays() {
        var column = new Column("arrayprimitive");
        PRIMITIVE_ARRAYS.forEach(each -> column.add(new ArrayPrimitiveWritable(each.array), each.json));
        return column;
    }

    /** The null set is last because Hadoop leaves its class name unread and would lose its place in a block. */
    private static Column enumSets() {
        Stream<EnumSet<TimeUnit>> sets = Stream.of(
                EnumSet.of(TimeUnit.DAYS), EnumSet.noneOf(TimeUnit.class), EnumSet.allOf(TimeUnit.class), null);
        return Column.of("enumset", sets.map(set -> new EnumSetWritable<>(set, TimeUnit.class)));
    }
}
