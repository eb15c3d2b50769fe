import java.nio.file.Path;

/** The entry point. One JVM start does a whole job, since starting Hadoop takes seconds. */
public final class Oracle {
    public static void main(String[] args) throws Exception {
        if (args.length == 1 && args[0].equals("check")) {
            Checker.serve();
            return;
        }
        switch (args.length == 2 ? args[0] : "") {
            case "fixtures" -> writeFixtures(Path.of(args[1]).toAbsolutePath());
            case "samples" -> Samples.write(Path.of(args[1]).toAbsolutePath());
            case "gbk" -> GbkTable.write(Path.of(args[1]));
            default -> {
                System.err.println("usage: run fixtures|samples DIR | run gbk FILE | run check");
                System.exit(2);
            }
        }
    }

    private static void writeFixtures(Path root) throws Exception {
        TypeFixtures.write(root);
        LargeFixtures.write(root);
        StructureFixtures.write(root);
        VersionFixtures.write(root);
        DirectoryFixtures.write(root);
        StandaloneFixtures.write(root);
        SplitFixtures.write(root);
        GbkTable.write(root.resolve("java-gbk.tsv"));
        OrderVectors.write(root.resolve("order.tsv"));
    }
}
