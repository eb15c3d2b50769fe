import com.example.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;

/** The files in tests/data, which let the demo run without Java. */
final class Samples {
    static void write(Path directory) throws IOException {
        Files.createDirectories(directory);
        writeVisits(directory.resolve("visits.seq"));
        writePoints(directory.resolve("points.seq"));
    }

    private static void writeVisits(Path file) throws IOException {
        var cities = Stream.of("Berlin", "Lagos", "Oslo", "São Paulo", "Toronto", "上海", "北京", "深圳");
        var visits = Stream.of(1204, 877, 96, 2310, 645, 5821, 6034, 3478);
        var metadata = new SequenceFile.Metadata();
        metadata.set(new Text("job"), new Text("visits-by-city"));
        new Records(Column.of("city", cities.map(Text::new)), Column.of("visits", visits.map(IntWritable::new)))
                .write(file, Storage.perBlock(Codec.ZLIB), SequenceFile.Writer.metadata(metadata));
    }

    private static void writePoints(Path file) throws IOException {
        var ids = Stream.of(1L, 2L, 3L, 4L).map(LongWritable::new);
        var points = Stream.of(
                new Point("origin", 0, 0),
                new Point("harbour", 12.5, -3.25),
                new Point("summit", -7.125, 48),
                new Point("灯塔", 0.1, 1e-4));
        new Records(Column.of("id", ids), Column.of("point", points)).write(file, Storage.perRecord(Codec.SNAPPY));
    }
}
