package org.commglyph.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where tests find traces and tools. */
public final class Inputs {
    public static final Path ROOT =
            Path.of(System.getProperty("commglyph.root")).normalize();

    private Inputs() {}

    public static Path fixture(String name) {
        return ROOT.resolve("tests/resources/traces").resolve(name);
    }

    /** One of the traces with known answers. */
    public static Path known(String name) {
        return ROOT.resolve("tests/resources/known").resolve(name);
    }

    /** A path in the folder "shared" beside the checkout. Skips the test, and says so, if that is absent. */
    public static Path shared(String name) {
        Path path = ROOT.resolveSibling("shared").resolve(name);
        skipUnless(Files.exists(path), path + " is absent");
        return path;
    }

    /** Runs a program and returns what it prints. Skips the test, and says so, if it is not installed. */
    public static String tool(String... command) throws IOException {
        Process process;
        try {
            process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            skipUnless(false, command[0] + " is not installed");
            throw e;
        }
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, process.onExit().join().exitValue(), String.join(" ", command));
        return output;
    }

    public static void skipUnless(boolean condition, String reason) {
        if (!condition) {
            System.out.println("Skipped: " + reason);
        }
        assumeTrue(condition, reason);
    }
}
