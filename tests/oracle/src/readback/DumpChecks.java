import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/** Checks of the lines of hex that `wtool dump` prints. */
final class DumpChecks {
    private static final HexFormat HEX = HexFormat.of();

    /** Each line is a value of the SequenceFile, as its class wrote it. */
    static void values(Path hex, Path source) throws IOException {
        List<String> expected = SequenceChecks.rawRecords(List.of(source)).stream()
                .map(raw -> HEX.formatHex(raw.value().array()))
                .toList();
        Checker.requireEqual("value", Files.readAllLines(hex), expected);
    }

    /** Each line is String.getBytes of the same line of the text. */
    static void charset(Path hex, Path text, String name) throws IOException {
        List<String> lines = Files.readAllLines(text);
        List<String> actual = Files.readAllLines(hex);
        Checker.require(actual.size() == lines.size(), actual.size() + " lines, not " + lines.size());
        int wrong = 0;
        var examples = new StringBuilder();
        for (int i = 0; i < lines.size(); i++) {
            String expected = HEX.formatHex(lines.get(i).getBytes(Charset.forName(name)));
            if (!actual.get(i).equals(expected) && ++wrong <= 30) {
                lines.get(i).codePoints().forEach(c -> examples.append(String.format(" U+%04X", c)));
                examples.append(" is '").append(actual.get(i)).append("', not '").append(expected).append("';");
            }
        }
        Checker.require(wrong == 0, wrong + " lines differ:" + examples);
    }
}
