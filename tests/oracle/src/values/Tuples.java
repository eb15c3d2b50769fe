import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.lib.join.TupleWritable;

/** The TupleWritable of each MapReduce API. */
final class Tuples {
    private final Function<Writable[], TupleWritable> constructor;

    private Tuples(Function<Writable[], TupleWritable> constructor) {
        this.constructor = constructor;
    }

    static List<Column> all() throws ReflectiveOperationException {
        return List.of(
                new Tuples(TupleWritable::new).column("tuple"),
                new Tuples(org.apache.hadoop.mapred.join.TupleWritable::new).column("tuple-mapred"));
    }

    private Column column(String name) throws ReflectiveOperationException {
        Writable[] mixed = {new IntWritable(1), new Text("hé"), new DoubleWritable(1.5), NullWritable.get()};
        var tuples = new ArrayList<>(List.of(
                tuple(slot -> true),
                tuple(slot -> true, mixed),
                tuple(slot -> false, mixed),
                tuple(slot -> slot % 2 == 0, mixed),
                tuple(slot -> true, tuple(slot -> slot == 1, mixed), Maps.map(new Text("a"), new IntWritable(1)))));
        for (int size : new int[] {63, 64, 65, 72, 73, 130}) {
            Writable[] slots = IntStream.range(0, size).mapToObj(IntWritable::new).toArray(Writable[]::new);
            // Hadoop reads a long mask back only if its last byte has a bit set.
            tuples.add(tuple(slot -> slot % 3 == 0 || slot == size - 1, slots));
        }
        return Column.of(name, tuples.stream());
    }

    private TupleWritable tuple(IntPredicate present, Writable... slots) throws ReflectiveOperationException {
        // Only Hadoop's join package may mark a slot as present.
        Method setWritten = TupleWritable.class.getDeclaredMethod("setWritten", int.class);
        setWritten.setAccessible(true);
        TupleWritable tuple = constructor.apply(slots);
        for (int slot : IntStream.range(0, slots.length).filter(present).toArray()) {
            setWritten.invoke(tuple, slot);
        }
        return tuple;
    }
}
