import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.stream.LongStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.LineRecordReader;

/** Checks of files that are compressed whole. */
final class StreamChecks {
    private static final int LZOP_FLAGS = 17;
    private static final int LZOP_NAME_SIZE = 33;
    private static final int LZOP_RAW_CHECKSUMS = 0x101;
    private static final int LZOP_STORED_CHECKSUMS = 0x202;

    /** The buffer of hadoop-lzo's reader under Hadoop's defaults. aircompressor has no such limit. */
    private static final int LZO_BUFFER_SIZE = 65536;

    /** The codec that Hadoop picks by each part's extension gives back the plain file. */
    static void sameContent(Path ours, Path plain) throws IOException {
        var factory = new CompressionCodecFactory(Hadoop.CONF);
        var content = new ByteArrayOutputStream();
        for (Path part : Checker.parts(ours)) {
            var path = Hadoop.path(part);
            CompressionCodec codec = factory.getCodec(path);
            Checker.require(codec != null, "no codec for " + part.getFileName());
            try (var in = codec.createInputStream(path.getFileSystem(Hadoop.CONF).open(path))) {
                in.transferTo(content);
            }
        }
        Checker.requireEqual(content.toByteArray(), Files.readAllBytes(plain));
    }

    /** Splits of this size give each line of the plain file once, and more than one of them gives some. */
    static void sameLines(Path ours, Path plain, int splitSize) throws IOException {
        var content = new ByteArrayOutputStream();
        long size = Files.size(ours);
        int fruitful = 0;
        for (long start = 0; start < size; start += splitSize) {
            var split = new FileSplit(Hadoop.path(ours), start, Math.min(splitSize, size - start), new String[0]);
            int before = content.size();
            try (var reader = new LineRecordReader(Hadoop.CONF, split)) {
                var line = new Text();
                while (reader.next(new LongWritable(), line)) {
                    content.write(line.getBytes(), 0, line.getLength());
                    content.write('\n');
                }
            }
            fruitful += content.size() > before ? 1 : 0;
        }
        Checker.requireEqual(content.toByteArray(), Files.readAllBytes(plain));
        Checker.require(fruitful > 1, "one split has all the lines");
    }

    /** Each chunk of an .lzo_deflate file fits hadoop-lzo's buffer. It takes each block to be one chunk. */
    static void chunksFit(Path ours) throws IOException {
        var file = ByteBuffer.wrap(Files.readAllBytes(ours));
        for (int raw; file.hasRemaining() && (raw = file.getInt()) != 0; ) {
            int stored = file.getInt();
            Checker.require(Math.max(raw, stored) <= LZO_BUFFER_SIZE, "a chunk of " + raw + " stored in " + stored);
            file.position(file.position() + stored);
        }
        Checker.require(!file.hasRemaining(), "bytes after the end");
    }

    /** The .index of an lzop file lists the offset of each block, and each block fits hadoop-lzo's buffer. */
    static void indexed(Path ours) throws IOException {
        var file = ByteBuffer.wrap(Files.readAllBytes(ours));
        int flags = file.getInt(LZOP_FLAGS);
        file.position(LZOP_NAME_SIZE + 1 + Byte.toUnsignedInt(file.get(LZOP_NAME_SIZE)) + Integer.BYTES);
        var offsets = new ArrayList<Long>();
        for (int raw; (raw = file.getInt()) != 0; ) {
            offsets.add((long) file.position() - Integer.BYTES);
            int stored = file.getInt();
            Checker.require(stored <= raw && raw <= LZO_BUFFER_SIZE, "a block of " + raw + " stored in " + stored);
            int checksums = Integer.bitCount(flags & (LZOP_RAW_CHECKSUMS | (stored < raw ? LZOP_STORED_CHECKSUMS : 0)));
            file.position(file.position() + checksums * Integer.BYTES + stored);
        }
        Checker.require(!file.hasRemaining(), "bytes after the end");

        var index = ByteBuffer.wrap(Files.readAllBytes(Path.of(ours + ".index")));
        Checker.require(index.limit() % Long.BYTES == 0, "an index of " + index.limit() + " bytes");
        Checker.requireEqual("offset",
                LongStream.generate(index::getLong).limit(index.limit() / Long.BYTES).boxed().toList(), offsets);
    }
}
