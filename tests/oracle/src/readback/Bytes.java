import java.util.Arrays;
import java.util.HexFormat;
import org.apache.hadoop.io.DataOutputBuffer;

/** Bytes that compare by content, and print their start as hex. */
record Bytes(byte[] array) {
    static Bytes of(DataOutputBuffer buffer) {
        return new Bytes(Arrays.copyOf(buffer.getData(), buffer.getLength()));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Bytes bytes && Arrays.equals(array, bytes.array);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(array);
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(array, 0, Math.min(array.length, 100));
    }
}
