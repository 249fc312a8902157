package org.commglyph.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.testing.InSandbox;
import org.commglyph.trace.store.Claim;
import org.junit.jupiter.api.Test;

class ClaimTest extends InSandbox {
    private Path claimedByTheDead(String name) throws IOException {
        Files.setLastModifiedTime(sandbox.write(name + ".claim", ""), FileTime.fromMillis(1000));
        return sandbox.path(name);
    }

    @Test
    void oneOfManyTakesOverFromTheDead() throws IOException {
        for (int round = 0; round < 50; round++) {
            Path work = claimedByTheDead("work" + round);
            List<Claim> claims = IntStream.range(0, 8)
                    .parallel()
                    .mapToObj(any -> Claim.ask(work))
                    .toList();
            assertEquals(1, claims.stream().filter(Claim::isGranted).count());
            claims.forEach(Claim::close);
            assertFalse(Files.exists(Path.of(work + ".claim")));
        }
    }

    @Test
    void oneWhoWaitsIsNotGivenWorkThatHasEnded() {
        Path work = sandbox.path("work");
        Claim first = Claim.ask(work);
        try (Claim second = Claim.orAwait(work, (task, done) -> first.close())) {
            assertFalse(second.isGranted());
        }
    }

    @Test
    void aTaskThatIsRunAgainTakesThePlaceOfItsLastLife() throws IOException {
        Path file = sandbox.write("work.claim", "");
        try (Claim claim = Claim.insist(sandbox.path("work"))) {
            assertTrue(claim.isGranted());
        }
        assertFalse(Files.exists(file));
    }
}
