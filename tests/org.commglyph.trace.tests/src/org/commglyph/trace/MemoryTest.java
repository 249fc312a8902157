package org.commglyph.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.commglyph.trace.work.Memory;
import org.junit.jupiter.api.Test;

class MemoryTest {
    private final OutOfMemoryError lack = new OutOfMemoryError();

    private void runOut() {
        throw lack;
    }

    @Test
    void aLackIsFoundBehindAnotherThreadAndAFailedClose() {
        assertEquals(
                Optional.of(lack),
                Memory.lackBehind(
                        assertThrows(RuntimeException.class, CompletableFuture.runAsync(this::runOut)::join)));
        assertEquals(Optional.of(lack), Memory.lackBehind(assertThrows(RuntimeException.class, () -> {
            try (AutoCloseable resource = this::runOut) {
                runOut();
            }
        })));
        assertEquals(Optional.empty(), Memory.lackBehind(new IllegalStateException(new Error())));
    }

    @Test
    void fewRanksAreNotBlamed() {
        assertFalse(Memory.advice(new Memory.Shortage(4), "-Xmx").contains("rank"));
    }
}
