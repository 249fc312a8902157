package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.commglyph.formats.TraceSource;
import org.commglyph.jobs.read.LogSource;
import org.commglyph.trace.text.TraceException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "open", description = "Starts the IDE on some traces.")
final class OpenCommand extends Subcommand {
    /** The statuses with which Eclipse asks its launcher to start it again. */
    private static final Set<Integer> RESTARTS = Set.of(23, 24);

    @Parameters(
            paramLabel = "TRACE",
            arity = "0..*",
            description = "Any file of a trace, its folder, an archive, or a job log.")
    private List<Path> traces = new ArrayList<>();

    @Option(names = "--source", paramLabel = "FOLDER", description = "Where the source code is. May be repeated.")
    private List<Path> sources = new ArrayList<>();

    @Option(
            names = "--workspace",
            paramLabel = "FOLDER",
            description = "The IDE's workspace; ~/.commglyph/workspace by default.")
    private Path workspace = Path.of(System.getProperty("user.home"), ".commglyph", "workspace");

    @Override
    void run() throws IOException {
        List<String> requests = new ArrayList<>();
        for (Path trace : traces) {
            requests.add("--commglyph-open=" + fileOf(trace).toAbsolutePath().normalize());
        }
        for (Path source : sources) {
            if (!Files.isDirectory(source)) {
                throw new TraceException(source, "no such folder");
            }
            requests.add("--commglyph-source=" + source.toAbsolutePath().normalize());
        }
        if (System.getProperty("os.name", "").equals("Linux") && isUnset("DISPLAY") && isUnset("WAYLAND_DISPLAY")) {
            throw new IOException("there is no display to open the IDE on; 'commglyph render' needs none");
        }
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx1g"));
        if (!isUnset("JAVA_OPTS")) {
            command.addAll(
                    List.of(environment().getOrDefault("JAVA_OPTS", "").strip().split("\\s+")));
        }
        command.addAll(List.of(
                "-jar",
                launcher().toString(),
                "-nosplash",
                "-data",
                workspace.toAbsolutePath().toString()));
        int status = launch(Stream.concat(command.stream(), requests.stream()).toList());
        while (RESTARTS.contains(status)) {
            status = launch(command);
        }
        if (status != 0) {
            throw new IOException("the IDE ended with status " + status + "; see "
                    + workspace.resolve(".metadata").resolve(".log"));
        }
    }

    private static Path fileOf(Path input) throws TraceException {
        try {
            return TraceSource.at(input).file();
        } catch (TraceException e) {
            if (new LogSource(input).isRecognised()) {
                return input;
            }
            throw e;
        }
    }

    private static int launch(List<String> command) throws IOException {
        Process ide = new ProcessBuilder(command).inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(ide::destroy));
        return ide.onExit().join().exitValue();
    }

    private boolean isUnset(String variable) {
        return environment().getOrDefault(variable, "").isBlank();
    }

    private Path launcher() throws IOException {
        Path plugins = Path.of(environment().getOrDefault("COMMGLYPH_IDE", ""), "plugins");
        if (!isUnset("COMMGLYPH_IDE") && Files.isDirectory(plugins)) {
            try (DirectoryStream<Path> jars = Files.newDirectoryStream(plugins, "org.eclipse.equinox.launcher_*.jar")) {
                Iterator<Path> found = jars.iterator();
                if (found.hasNext()) {
                    return found.next();
                }
            }
        }
        throw new IOException("no IDE found; set COMMGLYPH_IDE to the folder of an installation that has Commglyph");
    }
}
