package org.commglyph.cli;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.commglyph.formats.Stores;
import org.commglyph.trace.text.Numbers;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Memory;
import org.eclipse.jdt.annotation.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command's entry point, and its exit statuses. */
@Command(
        name = "commglyph",
        description = "Shows how a parallel program communicates.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class)
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            SummaryCommand.class,
            InfoCommand.class,
            PatternsCommand.class,
            DelaysCommand.class,
            ProfileCommand.class,
            CompareCommand.class,
            RenderCommand.class,
            ReportCommand.class,
            JobsCommand.class,
            OpenCommand.class,
            ExportCommand.class,
            IndexCommand.class,
            CacheCommand.class,
            CompletionCommand.class);

    private static final int UNUSABLE_INPUT = 1;

    private final Stores stores;

    private final Map<String, String> environment;

    private Main(Stores stores, Map<String, String> environment) {
        this.environment = environment;
        this.stores = stores;
    }

    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        PrintWriter out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        Thread.setDefaultUncaughtExceptionHandler(new LastWords(err));
        try {
            int status = run(Stores.ofUser(), System.getenv(), out, err, arguments);
            System.exit(
                    out.checkError() && printsToFile()
                            ? fail(err, "the output cannot be written; is the disk full?")
                            : status);
        } catch (TraceException e) {
            System.exit(fail(err, e.getMessage()));
        } catch (InvalidPathException e) {
            System.exit(fail(err, explain(e)));
        }
    }

    /** The launcher sees to the locale, so this meets those who start the jar themselves. */
    private static String explain(InvalidPathException failure) {
        return failure.getInput() + ": cannot be a file's name here (" + failure.getReason()
                + "); if it is not ASCII, set LC_ALL=C.UTF-8";
    }

    /** Not to a pipe, whose reader may leave early. */
    private static boolean printsToFile() {
        try (FileOutputStream out = new FileOutputStream(FileDescriptor.out)) {
            return out.getChannel().position() >= 0;
        } catch (IOException e) {
            return false;
        }
    }

    static int run(Stores stores, Map<String, String> environment, PrintWriter out, PrintWriter err, String... given) {
        String[] arguments = withCommand(given);
        CommandLine command = new CommandLine(new Main(stores, environment));
        commandsFor(arguments).forEach(command::addSubcommand);
        command.setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .registerConverter(Numbers.class, Main::numbers)
                .registerConverter(Path.class, Main::path)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((failure, all) -> {
                    err.println(failure.getMessage());
                    CommandLine.UnmatchedArgumentException.printSuggestions(failure, err);
                    err.println(
                            "See '" + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
                    return CommandLine.ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    Memory.lackBehind(failure).ifPresent(lack -> {
                        throw lack;
                    });
                    if (failure instanceof InvalidPathException invalid) {
                        return fail(err, explain(invalid));
                    }
                    if (failure instanceof IOException || failure instanceof UncheckedIOException) {
                        return fail(
                                err,
                                (failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure)
                                        .getMessage());
                    }
                    throw failure;
                });
        try {
            return command.execute(arguments);
        } finally {
            out.flush();
        }
    }

    private static Numbers numbers(String text) {
        try {
            return Numbers.parse(text);
        } catch (IllegalArgumentException e) {
            throw new CommandLine.TypeConversionException(Words.printable(String.valueOf(e.getMessage())));
        }
    }

    private static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new CommandLine.TypeConversionException(Words.printable(explain(e)));
        }
    }

    /** A trace alone asks for its summary. A word that names no file and looks like none is a mistyped command. */
    private static String[] withCommand(String... arguments) {
        boolean hasCommand = Stream.of(arguments)
                .limit(1)
                .anyMatch(first -> COMMANDS.stream().map(Main::nameOf).anyMatch(first::equals));
        boolean namesTrace = Stream.of(arguments)
                .limit(arguments.length > 0 && arguments[0].startsWith("-") ? arguments.length : 1)
                .anyMatch(word -> !word.startsWith("-") && (!word.matches("[\\w-]*") || new File(word).exists()));
        return hasCommand || !namesTrace
                ? arguments
                : Stream.concat(Stream.of(nameOf(SummaryCommand.class)), Stream.of(arguments))
                        .toArray(String[]::new);
    }

    private static String nameOf(Class<?> command) {
        return Objects.requireNonNull(command.getAnnotation(Command.class)).name();
    }

    /** Picocli takes a tenth of a second to read all commands' options, so one that needs no other comes alone. */
    private static List<Class<?>> commandsFor(String... arguments) {
        for (Class<?> command : COMMANDS) {
            if (arguments.length > 0 && nameOf(command).equals(arguments[0]) && command != CompletionCommand.class) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    static int fail(PrintWriter err, @Nullable String message) {
        err.println("commglyph: " + Words.printable(String.valueOf(message)));
        return UNUSABLE_INPUT;
    }

    Map<String, String> environment() {
        return environment;
    }

    Stores stores() {
        return stores;
    }

    /** The version in the jar's manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "commglyph "
                        + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
