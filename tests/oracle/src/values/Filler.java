import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;

/** Seeded content for fixtures where size matters more than what is said. */
final class Filler {
    private static final String[] WORDS = {"GET", "POST", "/index", "/cart", "200", "404", "user", "cache", "miss"};
    private final Random random;

    Filler(long seed) {
        random = new Random(seed);
    }

    /** Numbered log lines. */
    Records records(int count) {
        return Records.numbered(Column.of("lines", Stream.generate(() -> new Text("日志 " + line())).limit(count)));
    }

    /** ASCII lines, so that any length is valid UTF-8. */
    byte[] compressible(int length) {
        var text = new StringBuilder();
        while (text.length() < length) {
            text.append(line()).append('\n');
        }
        return text.substring(0, length).getBytes(UTF_8);
    }

    byte[] noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Valid as Text, yet without the repeats that Snappy, LZ4 and LZO need. */
    byte[] asciiNoise(int length) {
        byte[] bytes = noise(length);
        for (int i = 0; i < length; i++) {
            bytes[i] &= 0x7f;
        }
        return bytes;
    }

    private String line() {
        var line = new StringBuilder().append(random.nextInt(100_000));
        for (int words = random.nextInt(12); words > 0; words--) {
            line.append(' ').append(WORDS[random.nextInt(WORDS.length)]);
        }
        return line.toString();
    }
}
