import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.typedbytes.TypedBytesOutput;
import org.apache.hadoop.typedbytes.TypedBytesWritable;

/** Hadoop Streaming's typed bytes: every code, alone and as the keys of a map. */
final class TypedBytes {
    /** Varied values of each scalar code. */
    private static final List<IntFunction<Object>> SCALARS = List.of(
            i -> buffer(Arrays.copyOf(new byte[] {(byte) (100 * (i / 2)), (byte) -i}, 1 + i % 2)),
            i -> (byte) (-37 * i),
            i -> i % 2 == 0,
            i -> i * 0x9e3779b9,
            i -> i * 0x9e3779b97f4a7c15L,
            i -> i * -1.25f,
            i -> (7 - i) / 10.0,
            i -> "é" + i);

    static List<Column> all() throws IOException {
        return List.of(everyCode(), containerKeys());
    }

    private static Column everyCode() throws IOException {
        var values = new ArrayList<Object>(List.of(
                buffer(), "", "a\0b", Integer.MIN_VALUE, Long.MIN_VALUE, Float.NaN, -0.0, Double.NEGATIVE_INFINITY,
                vector(), vector(1, "v", vector(true)), List.of(), List.of(List.of(), List.of((byte) -1)),
                Map.of(), Map.of("outer", Map.of(1, vector(2L))),
                mapOf(Stream.of("\uffff", "😀", "b", "", "ab", "a")), // UTF-16 order is not UTF-8's
                mapOf(Stream.of(Double.NaN, 0.0, -0.0, Double.POSITIVE_INFINITY, -1.0))));
        for (IntFunction<Object> scalar : SCALARS) {
            values.add(scalar.apply(1));
            values.add(mapOf(IntStream.range(0, 20).mapToObj(scalar)));
        }
        Stream<TypedBytesWritable> known = values.stream().map(TypedBytes::wrap);
        Stream<TypedBytesWritable> applicationDefined = Stream.of(coded(50), coded(127), coded(128), coded(200));
        return Column.of("typedbytes", Stream.concat(known, applicationDefined));
    }

    /** Hadoop writes these, but cannot print them: it reads a map into a TreeMap, and they have no order. */
    private static Column containerKeys() {
        return new Column("typedbytes-container-keys")
                .add(wrap(Map.of(vector(1, 2), "v")), "{[1, 2]=v}")
                .add(wrap(Map.of(List.of("a"), "v")), "{[a]=v}")
                .add(wrap(Map.of(Map.of(1, 2), "v")), "{{1=2}=v}");
    }

    /** Stored in the order given, so that a reader has to sort the keys for itself. */
    private static Map<Object, Object> mapOf(Stream<?> keys) {
        var map = new LinkedHashMap<Object, Object>();
        keys.forEachOrdered(key -> map.put(key, map.size()));
        return map;
    }

    /** Hadoop writes an ArrayList as a vector, and any other List as a list. */
    private static List<Object> vector(Object... elements) {
        return new ArrayList<>(List.of(elements));
    }

    private static TypedBytesWritable wrap(Object value) {
        var writable = new TypedBytesWritable();
        writable.setValue(value);
        return writable;
    }

    private static TypedBytesWritable coded(int code) throws IOException {
        var bytes = new ByteArrayOutputStream();
        new TypedBytesOutput(new DataOutputStream(bytes)).writeBytes(new byte[] {0, (byte) code}, code);
        return new TypedBytesWritable(bytes.toByteArray());
    }

    @SuppressWarnings("deprecation")
    private static Object buffer(byte... bytes) {
        return new org.apache.hadoop.record.Buffer(bytes);
    }
}
