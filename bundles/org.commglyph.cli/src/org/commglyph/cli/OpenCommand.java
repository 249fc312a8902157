package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.commglyph.formats.Inbox;
import org.commglyph.formats.TraceSource;
import org.commglyph.jobs.read.LogSource;
import org.commglyph.trace.text.TraceException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "open", description = "Opens some traces in the IDE, which it starts unless it is running.")
final class OpenCommand extends Subcommand {
    /** The statuses with which Eclipse asks its launcher to start it again. */
    private static final Set<Integer> RESTARTS = Set.of(23, 24);

    /** From this version on Java warns of what Eclipse and SWT do, unless that is allowed. */
    private static final int FIRST_WARNING_JAVA = 24;

    /** An IDE that has the workspace may still be starting. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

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
    private Optional<Path> chosenWorkspace = Optional.empty();

    @Override
    void run() throws IOException {
        List<String> requests = new ArrayList<>();
        for (Path trace : traces) {
            requests.add(Inbox.OPEN + fileOf(trace).toAbsolutePath().normalize());
        }
        for (Path source : sources) {

            requests.add(Inbox.SOURCE + requireFolder(source).toAbsolutePath().normalize());
        }
        Path workspace = chosenWorkspace.orElseGet(() -> Path.of(home(), ".commglyph", "workspace"));
        Inbox inbox = new Inbox(workspace);
        if (!inbox.isInUse()) {
            start(workspace, requests);
        } else if (!inbox.send(requests, PATIENCE)) {
            throw new TraceException(
                    workspace,
                    "the IDE that has this workspace does not answer; it may be another user's, or on another"
                            + " machine. Close it, or name another workspace with --workspace");
        }
    }

    /** Java takes the home folder from the account, which on a cluster is often not the one in use. */
    private String home() {
        return isUnset("HOME")
                ? System.getProperty("user.home", ".")
                : environment().getOrDefault("HOME", "");
    }

    private void start(Path workspace, List<String> requests) throws IOException {
        if (System.getProperty("os.name", "").equals("Linux") && isUnset("DISPLAY") && isUnset("WAYLAND_DISPLAY")) {
            throw new IOException("there is no display to open the IDE on; 'commglyph render' needs none");
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx1g", "-Duser.home=" + home()));
        if (Runtime.version().feature() >= FIRST_WARNING_JAVA) {
            command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
        }
        if (!isUnset("JAVA_OPTS")) {
            command.addAll(
                    List.of(environment().getOrDefault("JAVA_OPTS", "").strip().split("\\s+")));
        }
        command.addAll(List.of(
                "-jar",
                launcher().toString(),
                "-showsplash",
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
