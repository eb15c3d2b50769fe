import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.Writer;

/** The content of a SequenceFile, and Hadoop's writer to store it. */
record Records(Column keys, Column values, int count) {
    Records(Column keys, Column values) {
        this(keys, values, Math.max(keys.size(), values.size()));
    }

    /** Keys that count from 0, so that a line which differs says which value it is. */
    static Records numbered(Column values) {
        return new Records(Column.of("int", IntStream.range(0, values.size()).mapToObj(IntWritable::new)), values);
    }

    Path write(Path file, Storage storage, Writer.Option... options) throws IOException {
        return write(file, storage, row -> false, options);
    }

    /** Calls sync() before each chosen row; row `count` stands for the end of the file. */
    Path write(Path file, Storage storage, IntPredicate syncBefore, Writer.Option... options) throws IOException {
        // Hadoop's local file system would add a sidecar, and start a chmod process for each file.
        try (var stream = new FSDataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)), null)) {
            var all = new ArrayList<>(List.of(options));
            all.add(Writer.stream(stream));
            write(Hadoop.CONF, storage, syncBefore, all);
        }
        return file;
    }

    /** Writes through the file system that conf names, for its sidecars or its append. */
    Path writeThrough(Configuration conf, Path file, Storage storage, Writer.Option... options) throws IOException {
        var all = new ArrayList<>(List.of(options));
        all.add(Writer.file(Hadoop.path(file)));
        write(conf, storage, row -> false, all);
        return file;
    }

    private void write(Configuration conf, Storage storage, IntPredicate syncBefore, List<Writer.Option> options)
            throws IOException {
        options.addAll(List.of(Writer.keyClass(keys.type()), Writer.valueClass(values.type()), storage.option()));
        try (Writer writer = SequenceFile.createWriter(conf, options.toArray(Writer.Option[]::new))) {
            for (int row = 0; row <= count; row++) {
                if (syncBefore.test(row)) {
                    writer.sync();
                }
                if (row < count) {
                    writer.append(keys.get(row), values.get(row));
                }
            }
        }
    }

    Records first(int rows) {
        return new Records(keys, values, rows);
    }

    /** What `wtool cat` prints for a file of these records: Hadoop's word unless a column states its own. */
    byte[] expectedText(Path file) throws IOException {
        return keys.printsAsHadoop() && values.printsAsHadoop() ? Hadoop.text(file) : text();
    }

    /** The text format, made without reading any file. */
    byte[] text() {
        var text = new ByteArrayOutputStream();
        for (int row = 0; row < count; row++) {
            text.writeBytes(keys.text(row));
            text.write('\t');
            text.writeBytes(values.text(row));
            text.write('\n');
        }
        return text.toByteArray();
    }
}
