import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.Writable;

/** Writables of one class: the keys or the values of a file. */
final class Column {
    final String name;
    private final List<Writable> values = new ArrayList<>();
    private final List<byte[]> statedTexts = new ArrayList<>();

    Column(String name) {
        this.name = name;
    }

    /** Values that wtool prints as Hadoop does. */
    static Column of(String name, Stream<? extends Writable> values) {
        var column = new Column(name);
        values.forEachOrdered(column.values::add);
        return column;
    }

    /** Adds a value with the text that wtool prints, for a column where Hadoop's will not do. */
    Column add(Writable value, byte[] text) {
        values.add(value);
        statedTexts.add(text);
        return this;
    }

    Column add(Writable value, String text) {
        return add(value, text.getBytes(UTF_8));
    }

    boolean printsAsHadoop() {
        return statedTexts.isEmpty();
    }

    Class<? extends Writable> type() {
        return values.get(0).getClass();
    }

    int size() {
        return values.size();
    }

    /** Wraps around, so that columns of any two sizes pair up. */
    Writable get(int row) {
        return values.get(row % size());
    }

    byte[] text(int row) {
        return printsAsHadoop() ? get(row).toString().getBytes(UTF_8) : statedTexts.get(row % size());
    }
}
