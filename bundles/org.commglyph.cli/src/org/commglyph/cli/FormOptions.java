package org.commglyph.cli;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that ask for something else than a table. */
final class FormOptions {
    @Option(names = "--json", description = "Print one JSON object.")
    boolean isJson;

    @Option(names = "--csv", description = "Print CSV.")
    boolean isCsv;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Draw it into a .png, .svg or .pdf file; jobs also writes .html.")
    Optional<Path> output = Optional.empty();

    void check(Subcommand command) {
        if (Stream.of(isJson, isCsv, output.isPresent())
                        .filter(chosen -> chosen)
                        .count()
                > 1) {
            throw command.misuse("give only one of --json, --csv and --output");
        }
    }
}
