import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.SequenceFile.Writer;

/** How a SequenceFile is compressed. The codec is null for NONE. */
record Storage(CompressionType mode, Codec codec) {
    static final Storage NONE = new Storage(CompressionType.NONE, null);
    static final List<Storage> EACH_MODE = List.of(NONE, perRecord(Codec.ZLIB), perBlock(Codec.ZLIB));
    static final List<Storage> ALL = everyModeOf(Codec.ALL);

    static Storage perRecord(Codec codec) {
        return new Storage(CompressionType.RECORD, codec);
    }

    static Storage perBlock(Codec codec) {
        return new Storage(CompressionType.BLOCK, codec);
    }

    static List<Storage> everyModeOf(List<Codec> codecs) {
        var storages = new ArrayList<>(List.of(NONE));
        for (Codec codec : codecs) {
            storages.add(perRecord(codec));
            storages.add(perBlock(codec));
        }
        return storages;
    }

    String name() {
        return codec == null ? "none" : mode.name().toLowerCase(Locale.ROOT) + "-" + codec.name();
    }

    Writer.Option option() {
        return Writer.compression(mode, codec == null ? null : codec.create());
    }
}
