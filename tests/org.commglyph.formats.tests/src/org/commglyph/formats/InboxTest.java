package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.commglyph.testing.InSandbox;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InboxTest extends InSandbox {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Inbox inbox = new Inbox(sandbox.path("workspace"));
    private final Path folder = inbox.workspace().resolve(".metadata/.commglyph-inbox");
    private final ExecutorService ide = Executors.newSingleThreadExecutor();
    private final BlockingQueue<List<String>> received = new LinkedBlockingQueue<>();

    private void startIde() {
        ide.submit(() -> {
            inbox.serve(received::add);
            return null;
        });
    }

    @AfterEach
    void stopIde() throws InterruptedException {
        ide.shutdownNow();
        assertTrue(ide.awaitTermination(PATIENCE.toSeconds(), TimeUnit.SECONDS));
    }

    @Test
    void argumentsArriveWholeThroughAFolderThatIsClosedToOthers() throws Exception {
        startIde();
        for (List<String> arguments : List.of(List.of("a b\nc", "d"), List.<String>of())) {
            assertTrue(inbox.send(arguments, PATIENCE));
            assertEquals(arguments, received.take());
        }
        assertEquals("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)));
    }

    @Test
    void aRequestThatNobodyTakesIsWithdrawn() throws IOException {
        assertFalse(inbox.isInUse());
        assertFalse(inbox.send(List.of("a"), Duration.ZERO));
        try (Stream<Path> left = Files.list(folder)) {
            assertEquals(List.of(), left.toList());
        }
    }

    @Test
    void anotherUsersRequestIsNotTaken() throws Exception {
        assumeTrue("root".equals(System.getProperty("user.name")), "only root can give a file away");
        Path foreign = Files.writeString(Files.createDirectories(folder).resolve("1.request"), "foreign");
        Files.setOwner(
                foreign, folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        startIde();
        // The second is taken only after a whole pass over the folder.
        for (String own : List.of("first", "second")) {
            assertTrue(inbox.send(List.of(own), PATIENCE));
            assertEquals(List.of(own), received.take());
        }
        assertTrue(Files.exists(foreign));
    }
}
